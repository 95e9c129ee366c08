import type { Measure } from "../type";
import type { Cast } from "./cast";
import { levelCurve } from "./curves";
import { emptyTrack, type FlowLink, type FlowNode } from "./flow-model";
import { assignPorts, barsOf, bundle, type Unit } from "./flow-ports";
import { drawLink } from "./flow-ribbons";
import { stackTracks } from "./flow-stack";
import { orderTracks } from "./flow-tracks";
import { wrapNodes } from "./flow-wrap";
import { restGroup, type Row, type Terminal } from "./picture";
import { describeStop } from "./placed-node";
import type { Scene } from "./scene";

export interface FlowOptions {
  width: number;
  /** How thick one kept output is drawn. */
  thickness: number;
  measure: Measure;
}

const thickestOutput = 4;
const restThickness = 5;

/** The thickness of one output at which the busiest bar is bold but leaves the words in charge. */
export function outputThickness({ counts, kept }: Cast): number {
  const conditions = new Set(kept.map((path) => path.condition)).size;
  const busiest = counts.reduce((a, b) => Math.max(a, b), kept.length / 2);
  return Math.min(thickestOutput, (16 + 5 * Math.min(conditions, 6)) / busiest);
}

function createModel({ stops, links }: Scene, unit: Unit): { nodes: FlowNode[]; links: FlowLink[] } {
  const nodes = new Map(
    stops.map((stop) => {
      const depth = barsOf({ stop }, unit).reduce((sum, bar) => sum + bar.depth, 0);
      const unplaced = { segments: [], left: Infinity, right: 0, track: emptyTrack() };
      return [stop, { stop, depth, ins: [], outs: [], ...unplaced } as FlowNode];
    }),
  );
  const flowLinks = links.flatMap((link) => {
    const [from, to] = [nodes.get(link.from), nodes.get(link.to)];
    if (!from || !to) return [];
    const ports = { leaves: 0, runs: 0, arrives: 0 };
    const strands = link.strands.map((strand) => ({ ...strand, ...ports, width: strand.count * unit(strand.group) }));
    const flowLink = { link, from, to, strands, track: from.track, short: false };
    from.outs.push(flowLink);
    to.ins.push(flowLink);
    return [flowLink];
  });
  return { nodes: [...nodes.values()], links: flowLinks };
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

/** A layered drawing, wrapped onto rows of one width. Every ribbon runs forwards. */
export function layOutFlow(scene: Scene, { width, thickness, measure }: FlowOptions): Row[] {
  const unit: Unit = (group) => (group === restGroup ? Math.min(1, restThickness / scene.cast.rest.length) : thickness);
  const tracedGroup = scene.routes.find((route) => route.path === scene.cast.traced)?.group;
  const { nodes, links } = createModel(scene, unit);

  wrapNodes(nodes, width, measure);
  orderTracks(nodes, links, width);
  const terminals = new Map(nodes.map((node) => [node, assignPorts(node, unit, scene.thinned)]));
  links.forEach(bundle);
  const rows = stackTracks(nodes, links, width).map((height): Row => ({
    width,
    height,
    nodes: [],
    ribbons: [],
    terminals: [],
    trace: [],
  }));

  for (const [node, ownTerminals] of terminals) {
    const bars = barsOf(node, unit);
    const trace = node.stop.traced ? traceAlong(node, tracedGroup ?? restGroup, ownTerminals) : undefined;
    node.segments.forEach((segment, part) => {
      const index = Math.floor(segment.x / width);
      const [row, x, y] = [rows[index], segment.x - index * width, node.track.tops.get(index) ?? 0];
      if (!row) return;
      const [isFirst, isLast] = [part === 0, part === node.segments.length - 1];
      row.nodes.push({ ...describeStop(node.stop), ...segment, continued: !isFirst, x, y, depth: node.depth, bars });
      for (const terminal of ownTerminals)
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
