// The layout of GROVE ("Beyond One Output"), section 5.2.2.
import { forceLink, forceSimulation, forceY } from "d3-force";
import type { Measure } from "../type";
import { levelCurve, type Point } from "./curves";
import { Typesetter, wordFont } from "./labels";
import type { Label, Row } from "./picture";
import { describeStop } from "./placed-node";
import type { Scene, Stop } from "./scene";

export interface ForceOptions {
  width: number;
  /** 0 puts a node after its leftmost parent, and 1 after its rightmost. */
  parent: number;
  measure: Measure;
}

/** The simulation takes longer than the flow layout, and a strand is a longer path than a ribbon. */
export const mostForceNodes = 500;
export const mostStrands = 400;

/** `x` and `y` are the middle of the label and the strands under it. */
interface Body {
  stop: Stop;
  label: Label;
  width: number;
  height: number;
  depth: number;
  parents: Set<Body>;
  /** How many strands pass under it, and how many of them are drawn so far. */
  strands: number;
  threaded: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
}

const ticks = 240;
const [gap, margin, clearance] = [26, 14, 5];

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

/** Pushes apart the bodies whose ellipses overlap, the rarer giving way more. */
function collide(bodies: Body[]): void {
  let open: Body[] = [];
  for (const body of [...bodies].sort((a, b) => a.x - a.width / 2 - (b.x - b.width / 2))) {
    open = open.filter((other) => other.x + other.width / 2 + gap > body.x - body.width / 2);
    for (const other of open) {
      const [across, down] = [(body.width + other.width) / 2 + gap, (body.height + other.height) / 2 + 4 * clearance];
      const [dx, dy] = [(body.x - other.x) / across, body.y + body.vy - other.y - other.vy];
      const overlap = down * Math.sqrt(Math.max(0, 1 - dx * dx)) - Math.abs(dy);
      if (overlap <= 0) continue;
      const push = 0.7 * overlap * (Math.sign(dy) || (body.stop.id % 2 ? 1 : -1));
      const yielding = (other.strands + 1) / (body.strands + other.strands + 2);
      body.vy += push * yielding;
      other.vy -= push * (1 - yielding);
    }
    open.push(body);
  }
}

/** Ellipses leave the corners of labels free to overlap, so each body last moves outwards until it is clear. */
function clearCorners(bodies: Body[]): void {
  const fixed: Body[] = [];
  for (const body of [...bodies].sort((a, b) => Math.abs(a.y) - Math.abs(b.y))) {
    const outwards = body.y < 0 ? -1 : 1;
    const near = fixed.filter((other) => Math.abs(other.x - body.x) < (other.width + body.width) / 2 + clearance);
    const apart = (other: Body) => (other.height + body.height) / 2 + clearance;
    const blocker = () => near.find((other) => Math.abs(other.y - body.y) < apart(other) - 1e-6);
    for (let other = blocker(); other; other = blocker()) body.y = other.y + outwards * apart(other);
    fixed.push(body);
  }
}

function simulate(bodies: Body[], springs: { source: Body; target: Body; share: number }[]): void {
  // A node's parents fix its place along the line, so the other forces move it only across.
  const horizontal = () => {
    for (const body of bodies) body.vx = 0;
  };
  const edges = forceLink<Body, (typeof springs)[number]>(springs)
    .distance(({ source, target }) => Math.abs(target.x - source.x))
    .strength(({ share }) => Math.min(1, 0.25 + 2 * share));
  const centring = forceY<Body>(0).strength(({ stop }) => 0.004 + 0.06 * stop.prominence);
  forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("edges", edges)
    .force("horizontal", horizontal)
    .force("centring", centring)
    .force("collision", () => collide(bodies))
    .tick(ticks);

  clearCorners(bodies);
}

/** A strand's points, cut where it passes from row to row. */
function cutIntoRows(points: Point[], width: number): { row: number; points: Point[] }[] {
  const parts: { row: number; points: Point[] }[] = [];
  points.forEach(([x, y], index) => {
    const [fromX, fromY] = points[index - 1] ?? [x, y];
    const target = Math.floor(x / width);
    if (!index) parts.push({ row: target, points: [] });
    for (let part = parts.at(-1); part && part.row !== target; part = parts.at(-1)) {
      const row = part.row + Math.sign(target - part.row);
      const edge = Math.max(row, part.row) * width;
      const crossing: Point = [edge, fromY + ((y - fromY) * (edge - fromX)) / (x - fromX)];
      part.points.push(crossing);
      parts.push({ row, points: [crossing] });
    }
    parts.at(-1)?.points.push([x, y]);
  });
  return parts;
}

/** Nodes placed by a simulation, and a strand for each output, wrapped onto rows. */
export function layOutForce({ cast, stops, routes }: Scene, options: ForceOptions): Row[] {
  const { width } = options;
  if (!stops.length) return [];
  const stride = Math.max(1, routes.length / mostStrands);
  const drawn = routes.filter(({ path }, index) => index % stride < 1 || path === cast.traced);
  const visits = new Map<Stop, number>();
  for (const route of drawn) for (const stop of route.stops) visits.set(stop, (visits.get(stop) ?? 0) + 1);
  const spacing = Math.min(2.2, 40 / drawn.length);
  const bodies = new Map(stops.map((stop) => [stop, createBody(stop, visits.get(stop) ?? 0, spacing, options)]));
  const bodiesOf = (some: Stop[]) => some.flatMap((stop) => bodies.get(stop) ?? []);

  // Each output has its own lane to start from, so that its words begin near one another.
  const springs = new Map<string, { source: Body; target: Body; share: number }>();
  drawn.forEach((route, lane) => {
    bodiesOf(route.stops).forEach((target, index, all) => {
      target.y += (400 * (lane / drawn.length - 0.5)) / target.strands;
      const source = all[index - 1];
      if (!source) return;
      target.parents.add(source);
      const key = `${source.stop.id} ${target.stop.id}`;
      springs.set(key, { source, target, share: (springs.get(key)?.share ?? 0) + 1 / drawn.length });
    });
  });
  for (const [stop, body] of bodies)
    for (const other of bodiesOf(stop.ins.map((link) => link.from))) body.parents.add(other);
  const all = [...bodies.values()];
  for (const body of all) body.x = afterParents(body, options);
  simulate(all, [...springs.values()]);

  const barTop = (body: Body) => Math.round(body.y + body.height / 2 - body.depth);
  const strands = drawn.flatMap((route) => {
    const points = bodiesOf(route.stops).flatMap((body): Point[] => {
      const y = barTop(body) + (body.threaded++ + 0.5) * spacing;
      return [-1, 1].map((side) => [body.x + (side * body.width) / 2, y]);
    });
    const isCutOff = cast.cutOff.has(route.path) && route.stops.at(-1)?.id === route.path.steps.at(-1)?.node;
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
      trace: passing.filter(({ route }) => route.path === cast.traced).map(({ points }) => shapeOf(points)),
    };
  });
}
