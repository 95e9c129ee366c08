import type { Measure } from "../../parts/layout/type";
import type { PathSet } from "./path-set";
import { levelCurve } from "./curves";
import { emptyTrack, type FlowLink, type FlowNode } from "./flow-model";
import { assignPorts, barsOf, bundle, withoutRepeats, type Unit } from "./flow-ports";
import { drawLink } from "./flow-ribbons";
import { stackTracks } from "./flow-stack";
import { orderTracks } from "./flow-tracks";
import { wrapNodes } from "./flow-wrap";
import { restGroup, type Row, type Terminal } from "./picture";
import { describeStop, type Scene } from "./scene";

export interface FlowOptions {
  width: number;
  /** How thick one kept output is drawn. */
  thickness: number;
  measure: Measure;
}

const thickestOutput = 4;
const usualBar = 11;
const restThickness = 5;

/** The thickness of one output at which bars are bold but leave the words in charge. */
export function outputThickness({ counts, kept }: PathSet): number {
  const conditions = new Set(kept.map((path) => path.condition)).size;
  const busiest = counts.reduce((a, b) => Math.max(a, b), kept.length / 2);
  const plain = (16 + 5 * Math.min(conditions, 6)) / busiest;
  // Where only a word or two are common, these may grow stout so that the others are more than hairlines.
  const usual = counts.reduce((sum, count) => sum + count ** 2, 0) / counts.reduce((sum, count) => sum + count, 0);
  return Math.min(thickestOutput, Math.max(plain, Math.min(1.4 * plain, usualBar / usual || 0)));
}

function createModel({ stops, links }: Scene, unit: Unit): { nodes: FlowNode[]; links: FlowLink[] } {
  const nodes = new Map(
    stops.map((stop) => {
      const depth = barsOf({ stop }, unit).reduce((sum, bar) => sum + bar.depth, 0);
      const node: FlowNode = {
        stop,
        depth,
        ins: [],
        outs: [],
        segments: [],
        left: Infinity,
        right: 0,
        track: emptyTrack(),
      };
      return [stop, node];
    }),
  );
  const flowLinks = links.flatMap((link) => {
    const [from, to] = [nodes.get(link.from), nodes.get(link.to)];
    if (!from || !to) return [];
    const strands = link.strands.map(({ group, skips, count }) => {
      return { group, skips, count, width: count * unit(group), leaves: 0, runs: 0, arrives: 0 };
    });
    const flowLink = { link, from, to, strands, track: from.track, short: false };
    from.outs.push(flowLink);
    to.ins.push(flowLink);
    return [flowLink];
  });
  return { nodes: [...nodes.values()], links: flowLinks };
}

/** A long hairline that few of either node's outputs take would cost a lane all the way, and tell little. */
function isWorthItsLength({ link, from, to, strands }: FlowLink): boolean {
  const outputs = strands.reduce((sum, strand) => sum + strand.count, 0);
  const thickness = strands.reduce((sum, strand) => sum + strand.width, 0);
  const isMain = 3 * outputs > Math.min(from.stop.count, to.stop.count);
  return link.inWhole || isMain || to.left - from.right < 320 * Math.max(1, thickness);
}

/** The traced output's line along a bar, from the port where it arrives to the one where it leaves. */
function traceAlong(node: FlowNode, group: number, terminals: Terminal[]): [number, number] {
  const strandIn = (links: FlowLink[]) =>
    links.find(({ link }) => link.traced)?.strands.find((strand) => strand.group === group && !strand.skips);
  const terminal = (kinds: string[]) => terminals.find((one) => one.group === group && kinds.includes(one.kind))?.y;
  const arrives = strandIn(node.ins)?.arrives ?? terminal(["start"]);
  const leaves = strandIn(node.outs)?.leaves ?? terminal(["end", "cutOff"]);
  return [arrives ?? leaves ?? node.depth / 2, leaves ?? arrives ?? node.depth / 2];
}

function arrange(scene: Scene, { width, thickness, measure }: FlowOptions) {
  const unit: Unit = (group) =>
    group === restGroup ? Math.min(1, restThickness / scene.pathSet.rest.length) : thickness;
  const { nodes, links: placing } = createModel(scene, unit);

  wrapNodes(nodes, width, measure);
  const drawn = (some: FlowLink[]) => (scene.thinned ? some.filter(isWorthItsLength) : some);
  const links = drawn(placing);
  for (const node of nodes) [node.ins, node.outs] = [drawn(node.ins), drawn(node.outs)];
  orderTracks(nodes, links, width);
  const terminals = new Map(nodes.map((node) => [node, assignPorts(node, unit, scene.thinned)]));
  links.forEach(bundle);
  return { unit, links, terminals, heights: stackTracks(nodes, links, width) };
}

/** The heights of the rows that `layOutFlow` would give, found without drawing them. */
export function flowHeights(scene: Scene, options: FlowOptions): number[] {
  return arrange(scene, options).heights;
}

/** A layered drawing, wrapped onto rows of one width. Every ribbon runs forwards. */
export function layOutFlow(scene: Scene, options: FlowOptions): Row[] {
  const { width } = options;
  const { unit, links, terminals, heights } = arrange(scene, options);
  const tracedGroup = scene.routes.find((route) => route.path === scene.pathSet.traced)?.group;
  const rows = heights.map((height): Row => ({ width, height, nodes: [], ribbons: [], terminals: [], trace: [] }));

  for (const [node, ownTerminals] of terminals) {
    const bars = barsOf(node, unit);
    const trace = node.stop.traced ? traceAlong(node, tracedGroup ?? restGroup, ownTerminals) : undefined;
    node.segments.forEach((segment, part) => {
      const index = Math.floor(segment.x / width);
      const [row, x, y] = [rows[index], segment.x - index * width, node.track.tops.get(index) ?? 0];
      if (!row) return;
      const [isFirst, isLast] = [part === 0, part === node.segments.length - 1];
      row.nodes.push({ ...describeStop(node.stop), ...segment, continued: !isFirst, x, y, depth: node.depth, bars });
      for (const terminal of withoutRepeats(ownTerminals))
        if (terminal.x === node.left ? isFirst : isLast)
          row.terminals.push({ ...terminal, x: terminal.x - index * width, y: y + terminal.y });

      const level = (left: number, right: number, from: number, to = from) =>
        levelCurve([
          [left, y + from],
          [right, y + to],
        ]);
      const end = x + segment.width;
      for (const { group, depth, y: top } of bars) {
        const ribbon = { group, width: depth, kind: "direct" as const, nodes: [node.stop.id] };
        if (!isFirst) row.ribbons.push({ ...ribbon, shape: level(0, x, top + depth / 2) });
        if (!isLast) row.ribbons.push({ ...ribbon, shape: level(end, width, top + depth / 2) });
      }
      if (trace) row.trace.push(level(isFirst ? x : 0, isLast ? end : width, trace[0], trace[isLast ? 1 : 0]));
    });
  }
  for (const link of [...links].reverse()) drawLink(link, rows, width, tracedGroup);
  return rows;
}
