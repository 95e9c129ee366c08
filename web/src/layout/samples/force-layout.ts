// The layout of GROVE (Reif et al., "Beyond One Output"), section 5.2.2.
import { forceLink, forceSimulation, forceY } from "d3-force";
import type { Measure } from "../type";
import { levelCurve, type Point } from "./curves";
import { Typesetter, wordFont } from "./labels";
import type { Label, Row } from "./picture";
import { describeStop } from "./placed-node";
import type { Scene, Stop } from "./scene";

export interface ForceOptions {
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
const [gap, margin, clearance] = [26, 10, 5];

function createBody(stop: Stop, strands: number, spacing: number, measure: Measure): Body {
  const setter = new Typesetter(wordFont(12 + Math.round(11 * stop.prominence)), measure);
  const cells = setter.cells(stop, 260);
  const label = setter.paragraph(cells, Math.ceil(Math.sqrt(setter.line(cells).width / 150)));
  const depth = Math.max(1, strands * spacing);
  const size = { width: Math.max(label.width, 8), height: label.height + depth + 2, depth };
  return { stop, label, ...size, parents: new Set(), strands, threaded: 0, x: 0, y: 0, vx: 0, vy: 0 };
}

function afterParents(body: Body, parent: number): number {
  const ends = [...body.parents].map((other) => other.x + other.width / 2 + gap);
  const left = ends.length ? (1 - parent) * Math.min(...ends) + parent * Math.max(...ends) : margin;
  return left + body.width / 2;
}

/** Pushes apart the bodies whose ellipses overlap, the rarer giving way more. */
function collide(bodies: Body[]): void {
  let open: Body[] = [];
  for (const body of [...bodies].sort((a, b) => a.x - a.width / 2 - (b.x - b.width / 2))) {
    open = open.filter((other) => other.x + other.width / 2 + gap > body.x - body.width / 2);
    for (const other of open) {
      const [across, down] = [(body.width + other.width) / 2 + gap, (body.height + other.height) / 2 + 3 * clearance];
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

function simulate(bodies: Body[], springs: { source: Body; target: Body; share: number }[], parent: number): void {
  const horizontal = (alpha: number) => {
    for (const body of bodies) {
      // Damping the springs' pull along the line keeps the order of reading.
      body.vx *= 0.2 * alpha;
      body.x = afterParents(body, parent);
    }
  };
  horizontal(0);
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
  horizontal(0);
  clearCorners(bodies);
}

/** One unwrapped row, with a strand for each output. */
export function layOutForce({ cast, stops, routes }: Scene, { parent, measure }: ForceOptions): Row[] {
  if (!stops.length) return [];
  const stride = Math.max(1, routes.length / mostStrands);
  const drawn = routes.filter(({ path }, index) => index % stride < 1 || path === cast.traced);
  const visits = new Map<Stop, number>();
  for (const route of drawn) for (const stop of route.stops) visits.set(stop, (visits.get(stop) ?? 0) + 1);
  const spacing = Math.min(1.5, 30 / drawn.length);
  const bodies = new Map(stops.map((stop) => [stop, createBody(stop, visits.get(stop) ?? 0, spacing, measure)]));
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
  simulate(all, [...springs.values()], parent);

  const top = Math.min(...all.map((body) => body.y - body.height / 2));
  const barTop = (body: Body) => Math.round(body.y + body.height / 2 - body.depth - top);
  const row: Row = {
    width: Math.ceil(Math.max(...all.map((body) => body.x + body.width / 2)) + 2 * margin),
    height: Math.ceil(Math.max(...all.map((body) => barTop(body) + body.depth)) + 4),
    nodes: all.map((body) => {
      const { stop, label, width, depth } = body;
      const place = { x: body.x - width / 2, y: barTop(body), width, depth };
      return { ...describeStop(stop), ...place, label, continued: false, bars: [] };
    }),
    ribbons: [],
    terminals: [],
    trace: [],
  };
  for (const { path, group, stops: visited } of drawn) {
    const points = bodiesOf(visited).flatMap((body): Point[] => {
      const y = barTop(body) + (body.threaded++ + 0.5) * spacing;
      return [-1, 1].map((side) => [body.x + (side * body.width) / 2, y]);
    });
    const [x, y] = points.at(-1) ?? [];
    if (x === undefined || y === undefined) continue;
    const shape = levelCurve(points);
    const width = Math.max(0.8, Math.min(1.3, 3 * spacing));
    row.ribbons.push({ shape, group, width, kind: "strand", nodes: visited.map((stop) => stop.id) });
    if (path === cast.traced) row.trace.push(shape);
    if (visited.at(-1)?.id === path.steps.at(-1)?.node && cast.cutOff.has(path))
      row.terminals.push({ kind: "cutOff", group, x, y, depth: width });
  }
  return [row];
}
