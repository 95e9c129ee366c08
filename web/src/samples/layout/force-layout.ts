// The layout of GROVE ("Beyond One Output"), section 5.2.2.
import type { Measure } from "../../parts/layout/type";
import { cutIntoRows, levelCurve, type Point } from "./curves";
import { clearance, gap, simulate, type Body, type Spring } from "./force-simulation";
import { Typesetter, wordFont } from "./labels";
import type { Row } from "./picture";
import { describeStop, type Scene, type Stop } from "./scene";

export interface ForceOptions {
  width: number;
  /** 0 puts a node after its leftmost parent, and 1 after its rightmost. */
  parent: number;
  measure: Measure;
}

/** The simulation takes longer than the flow layout, and a strand is a longer path than a ribbon. */
export const mostForceNodes = 500;
export const mostStrands = 400;

/** A bundle with this share of the strands would hide any word that it passed behind. */
const heavyShare = 0.06;
const margin = 14;

function createBody(stop: Stop, strands: number, spacing: number, { width, measure }: ForceOptions): Body {
  const setter = new Typesetter(wordFont(12 + Math.round(9 * stop.prominence)), measure);
  const cells = setter.cells(stop, Math.min(260, width / 2));
  const length = setter.line(cells).width;
  const label = setter.paragraph(cells, Math.min(width - 4 * margin, Math.sqrt(200 * Math.max(200, length))));
  const depth = Math.max(1, strands * spacing);
  const size = { width: Math.max(label.width, 8), height: label.height + depth + 2, depth };
  return { stop, label, ...size, parents: new Set(), strands, threaded: 0, x: 0, y: 0, vx: 0, vy: 0 };
}

/** Rows are laid end to end, and a body that would straddle two begins the second. */
function afterParents(body: Body, { parent, width }: ForceOptions): number {
  const ends = [...body.parents].map((other) => other.x + other.width / 2 + gap);
  const wanted = ends.length ? (1 - parent) * Math.min(...ends) + parent * Math.max(...ends) : 0;
  const rowStart = Math.floor((wanted + body.width + margin) / width) * width;
  return Math.max(wanted, rowStart + margin) + body.width / 2;
}

/** A body with no words, which holds a way open for a heavy bundle of strands between distant nodes. */
function createLane({ source, target, strands }: Spring, spacing: number): Body | undefined {
  const [left, right] = [source.x + source.width / 2 + 1.5 * gap, target.x - target.width / 2 - 1.5 * gap];
  if (right - left < clearance) return undefined;
  const size = { width: right - left, height: strands * spacing, depth: strands * spacing };
  const label = { lines: [], width: 0, height: 0 };
  return { ...source, ...size, label, strands, x: (left + right) / 2, y: (source.y + target.y) / 2 };
}

/** Nodes placed by a simulation, and a strand for each output, wrapped onto rows. */
export function layOutForce({ pathSet, stops, routes }: Scene, options: ForceOptions): Row[] {
  const { width } = options;
  if (!stops.length) return [];
  const stride = Math.max(1, routes.length / mostStrands);
  const drawn = routes.filter(({ path }, index) => index % stride < 1 || path === pathSet.traced);
  const visits = new Map<Stop, number>();
  for (const route of drawn) for (const stop of route.stops) visits.set(stop, (visits.get(stop) ?? 0) + 1);
  const spacing = Math.min(2.2, 40 / drawn.length);
  const bodies = new Map(stops.map((stop) => [stop, createBody(stop, visits.get(stop) ?? 0, spacing, options)]));
  const bodiesOf = (some: Stop[]) => some.flatMap((stop) => bodies.get(stop) ?? []);

  const keyOf = (source: Body, target: Body) => `${source.stop.id} ${target.stop.id}`;

  // Each output starts at a height of its own, so that its words begin near one another.
  const springs = new Map<string, Spring>();
  drawn.forEach((route, place) => {
    bodiesOf(route.stops).forEach((target, index, all) => {
      target.y += (400 * (place / drawn.length - 0.5)) / target.strands;
      const source = all[index - 1];
      if (!source) return;
      target.parents.add(source);
      const key = keyOf(source, target);
      springs.set(key, { source, target, strands: (springs.get(key)?.strands ?? 0) + 1 });
    });
  });
  for (const [stop, body] of bodies)
    for (const other of bodiesOf(stop.ins.map((link) => link.from))) body.parents.add(other);
  const all = [...bodies.values()];
  for (const body of all) body.x = afterParents(body, options);
  const lanes = new Map<string, Body>();
  const routed = [...springs].flatMap(([key, spring]) => {
    const lane = spring.strands >= Math.max(3, heavyShare * drawn.length) && createLane(spring, spacing);
    if (!lane) return spring;
    lanes.set(key, lane);
    return [
      { ...spring, target: lane },
      { ...spring, source: lane },
    ];
  });
  simulate([...all, ...lanes.values()], routed, drawn.length);
  const withLanes = (visited: Body[]) =>
    visited.flatMap((body, index) => [lanes.get(keyOf(visited[index - 1] ?? body, body)) ?? [], body].flat());

  const barTop = (body: Body) => Math.round(body.y + body.height / 2 - body.depth);
  const strands = drawn.flatMap((route) => {
    const points = withLanes(bodiesOf(route.stops)).flatMap((body): Point[] => {
      const y = barTop(body) + (body.threaded++ + 0.5) * spacing;
      return [-1, 1].map((side) => [body.x + (side * body.width) / 2, y]);
    });
    const isCutOff = pathSet.cutOff.has(route.path) && route.stops.at(-1)?.id === route.path.steps.at(-1)?.node;
    return cutIntoRows(points, width).map((part, index, parts) => ({
      ...part,
      route,
      cutAt: isCutOff && index === parts.length - 1 ? part.points.slice(-1) : [],
    }));
  });

  const rowOf = (body: Body) => Math.floor(body.x / width);
  return Array.from({ length: Math.max(...all.map(rowOf)) + 1 }, (_, index): Row => {
    const [here, passing] = [all.filter((body) => rowOf(body) === index), strands.filter(({ row }) => row === index)];
    const heights = [
      ...here.flatMap((body) => [barTop(body) - body.label.height - 2, barTop(body) + body.depth]),
      ...passing.flatMap(({ points }) => points.map(([, y]) => y)),
    ].sort((a, b) => a - b);
    const [left, top] = [index * width, Math.floor(heights[0] ?? 0)];
    const shapeOf = (points: Point[]) => levelCurve(points.map(([x, y]) => [x - left, y - top]));
    return {
      width,
      height: Math.ceil((heights.at(-1) ?? 0) - top) + 2,
      nodes: here.map((body) => {
        const place = { x: body.x - body.width / 2 - left, y: barTop(body) - top, width: body.width };
        return {
          ...describeStop(body.stop),
          ...place,
          depth: body.depth,
          label: body.label,
          continued: false,
          bars: [],
        };
      }),
      ribbons: passing.map(({ points, route }) => ({
        shape: shapeOf(points),
        group: route.group,
        width: Math.max(0.5, 0.6 * spacing),
        kind: "strand",
        nodes: route.stops.map((stop) => stop.id),
      })),
      terminals: passing.flatMap(({ cutAt, route: { group } }) =>
        cutAt.map(([x, y]) => ({ kind: "cutOff", group, x: x - left, y: y - top, depth: spacing })),
      ),
      trace: passing.filter(({ route }) => route.path === pathSet.traced).map(({ points }) => shapeOf(points)),
    };
  });
}
