import type { FlowLink, FlowNode } from "./flow-model";
import type { PlacedNode, Terminal } from "./picture";

/** How thick one output of a group is drawn. */
export type Unit = (group: number) => number;

const thinnestBar = 1.5;
/** A smaller share of a bar is not marked as starting or ending there, unless every link is drawn. */
const leastMarkedShare = 0.08;

/** Measured from the top of the whole bar. */
export function barsOf({ stop }: Pick<FlowNode, "stop">, unit: Unit): PlacedNode["bars"] {
  const natural = stop.bands.reduce((sum, band) => sum + band.count * unit(band.group), 0);
  const stretch = Math.max(1, thinnestBar / natural);
  let y = 0;
  return stop.bands.map(({ group, count }) => {
    const depth = count * unit(group) * stretch;
    return { group, depth, y: (y += depth) - depth };
  });
}

/** Where a link heads as it leaves the node, with links that bend sooner on the outside. */
function heading(node: FlowNode, link: FlowLink): number {
  const other = link.from === node ? link.to : link.from;
  const rank = link.short ? other.track.rank : link.track.rank;
  return rank - node.track.rank;
}

/** Shares out both ends of a node's bar among its strands, and returns what is left, measured from the bar's top. */
export function assignPorts(node: FlowNode, unit: Unit, thinned: boolean): Terminal[] {
  const terminals: Terminal[] = [];
  const bars = barsOf(node, unit);
  for (const side of ["arrives", "leaves"] as const) {
    const links = [...(side === "arrives" ? node.ins : node.outs)].sort((a, b) => heading(node, a) - heading(node, b));
    node.stop.bands.forEach(({ group, count, starts, ends, cutOff }, index) => {
      let y = bars[index]?.y ?? 0;
      const take = (outputs: number) => {
        const depth = ((bars[index]?.depth ?? 0) * outputs) / count;
        return { depth, y: (y += depth) - depth / 2 };
      };
      const mark = (kind: Terminal["kind"], outputs: number) => {
        const place = take(outputs);
        if (outputs > (thinned ? leastMarkedShare * node.stop.count : 0))
          terminals.push({ kind, group, x: side === "arrives" ? node.left : node.right, ...place });
      };
      const strandsOf = (some: FlowLink[]) =>
        some.flatMap((link) => link.strands.filter((strand) => strand.group === group));
      const unlinked = strandsOf(links).reduce((left, strand) => left - strand.count, count);

      for (const strand of strandsOf(links.filter((link) => heading(node, link) <= 0)))
        strand[side] = take(strand.count).y;
      if (side === "arrives") mark("fadeIn", unlinked - starts);
      else mark("fadeOut", unlinked - ends - cutOff);
      for (const strand of strandsOf(links.filter((link) => heading(node, link) > 0)))
        strand[side] = take(strand.count).y;
      if (side === "arrives") mark("start", starts);
      else {
        mark("end", ends);
        mark("cutOff", cutOff);
      }
    });
  }
  return terminals;
}

/** Arrows and dots are larger than a thin band, so a node has one of each for all its bands. */
export function withoutRepeats(terminals: Terminal[]): Terminal[] {
  const deepestFirst = [...terminals].sort((a, b) => b.depth - a.depth);
  const isSingle = ({ kind }: Terminal) => kind === "start" || kind === "cutOff";
  return terminals.filter((one) => !isSingle(one) || one === deepestFirst.find((other) => other.kind === one.kind));
}

/** Between its bends a link's strands lie side by side, level with the port of the node whose track they share. */
export function bundle({ from, to, track, strands }: FlowLink): void {
  const port = track === from.track ? "leaves" : track === to.track ? "arrives" : undefined;
  let y = 0;
  for (const strand of strands) strand.runs = port ? strand[port] : (y += strand.width) - strand.width / 2;
}
