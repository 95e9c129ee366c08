import type { Measure } from "../../parts/layout/type";
import { bendWidth, type FlowLink, type FlowNode } from "./flow-model";
import { Typesetter, wordFont } from "./labels";

const wordGap = 9;
const narrowestBar = 10;
/** A side branch wider than this takes two lines, so that it does not stretch the words beside it apart. */
const widestAside = 170;

const roomBefore = (node: FlowNode) => (node.ins.length > 1 ? bendWidth : wordGap);
const roomAfter = (node: FlowNode) => (node.outs.length > 1 ? bendWidth : wordGap);
const weightOf = (links: FlowLink[]) => links.reduce((sum, { link }) => sum + link.weight, 0);

function gapOf({ from, to, strands }: FlowLink, ease: number): number {
  const skips = strands.every((strand) => strand.skips);
  const bends = Math.max(roomAfter(from), roomBefore(to));
  // A thick ribbon needs longer to turn, and a wide fan has further to go.
  const thickness = bends === bendWidth ? strands.reduce((sum, strand) => sum + strand.width, 0) : 0;
  const fan = Math.min(4, Math.max(2, from.outs.length, to.ins.length) - 2);
  const eased = bends === bendWidth ? ease * (bends + 6 * fan) : bends;
  return Math.max(eased + Math.min(thickness, 12) / 2, skips ? bendWidth : 0);
}

function fontOf({ stop }: FlowNode) {
  return wordFont(stop.prominence >= 0.7 ? 16 : stop.prominence >= 0.35 ? 15 : stop.prominence >= 0.15 ? 14 : 13);
}

function placeAfterParents(node: FlowNode, rowWidth: number, ease: number, measure: Measure): void {
  [node.segments, node.left] = [[], Infinity];
  const setter = new Typesetter(fontOf(node), measure);
  const cells = setter.cells(node.stop, Math.min(560, 0.6 * rowWidth));
  const length = setter.line(cells).width;
  // Stacked variants would be hard to tell from a second line.
  const isAside = node.stop.prominence < 0.35 && !node.stop.inWhole && cells.every((cell) => !cell.above.length);
  const compact =
    isAside && node.outs.length > 0 && length > widestAside ? setter.paragraph(cells, 0.66 * length) : undefined;

  let x = Math.max(0, ...node.ins.map((link) => link.from.right + gapOf(link, ease)));
  while (cells.length) {
    const rowStart = Math.floor(x / rowWidth) * rowWidth;
    const first = rowStart + (node.segments.length ? wordGap : roomBefore(node));
    x = Math.max(x, first);
    const room = rowStart + rowWidth - Math.max(roomAfter(node), 14) - x;
    const isCompact = compact && !node.segments.length && compact.width <= room;
    const count = isCompact ? cells.length : Math.max(setter.fitting(cells, room), x === first ? 1 : 0);
    if (count) {
      const taken = cells.splice(0, count);
      const label = isCompact ? compact : setter.line(taken);
      node.segments.push({ x, label, width: Math.max(label.width, narrowestBar) });
      node.left = Math.min(node.left, x);
      node.right = x + Math.max(label.width, narrowestBar);
    }
    x = rowStart + rowWidth;
  }
}

/** A node that is tied more to what follows than to what precedes moves up to it. */
function closeUp(node: FlowNode, rowWidth: number, ease: number): void {
  const [segment, ...others] = node.segments;
  const opens = node.stop.bands.some((band) => 2 * band.starts > band.count);
  if (!segment || others.length || opens || weightOf(node.outs) <= 1.2 * weightOf(node.ins)) return;
  let x = Math.min(...node.outs.map((link) => link.to.left - gapOf(link, ease))) - segment.width;
  const rowStart = Math.floor((x - roomBefore(node)) / rowWidth) * rowWidth;
  x = Math.min(x, rowStart + rowWidth - Math.max(roomAfter(node), 14) - segment.width);
  if (x > segment.x) [segment.x, node.left, node.right] = [x, x, x + segment.width];
}

/** Gives each node its x, after all its parents, and breaks it where a row ends. */
export function wrapNodes(nodes: FlowNode[], rowWidth: number, measure: Measure): void {
  const fitsOneRow = (ease: number) => {
    for (const node of nodes) placeAfterParents(node, rowWidth, ease, measure);
    return nodes.every(({ right }) => right < rowWidth);
  };
  // The width that one row has to spare goes to its bends, which are then less steep.
  const ease = fitsOneRow(1) ? ([2.5, 2, 1.5, 1].find(fitsOneRow) ?? 1) : 1;
  for (const node of [...nodes].reverse()) closeUp(node, rowWidth, ease);
}
