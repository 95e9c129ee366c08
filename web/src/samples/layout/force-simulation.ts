import { forceLink, forceSimulation, forceY } from "d3-force";
import type { Label } from "./picture";
import type { Stop } from "./scene";

/** `x` and `y` are the middle of the label and the strands under it. */
export interface Body {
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

export interface Spring {
  source: Body;
  target: Body;
  strands: number;
}

const ticks = 240;
/** The least room between bodies along the line, and across it. */
export const [gap, clearance] = [26, 5];

/** Two bodies whose ellipses overlap if they are less than `reach` apart across the line. */
interface Pair {
  body: Body;
  other: Body;
  reach: number;
}

/** Bodies keep their places along the line, so these are the same at every tick. */
function pairsThatCanMeet(bodies: Body[]): Pair[] {
  const pairs: Pair[] = [];
  let open: Body[] = [];
  for (const body of [...bodies].sort((a, b) => a.x - a.width / 2 - (b.x - b.width / 2))) {
    open = open.filter((other) => other.x + other.width / 2 + gap > body.x - body.width / 2);
    for (const other of open) {
      const [across, down] = [(body.width + other.width) / 2 + gap, (body.height + other.height) / 2 + 4 * clearance];
      const dx = (body.x - other.x) / across;
      pairs.push({ body, other, reach: down * Math.sqrt(Math.max(0, 1 - dx * dx)) });
    }
    open.push(body);
  }
  return pairs;
}

/** Pushes apart the bodies whose ellipses overlap, the rarer giving way more. */
function collide(pairs: Pair[]): void {
  for (const { body, other, reach } of pairs) {
    const dy = body.y + body.vy - other.y - other.vy;
    const overlap = reach - Math.abs(dy);
    if (overlap <= 0) continue;
    const push = 0.7 * overlap * (Math.sign(dy) || (body.stop.id % 2 ? 1 : -1));
    const yielding = (other.strands + 1) / (body.strands + other.strands + 2);
    body.vy += push * yielding;
    other.vy -= push * (1 - yielding);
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

export function simulate(bodies: Body[], springs: Spring[], allStrands: number): void {
  // A node's parents fix its place along the line, so the other forces move it only across.
  const horizontal = () => {
    for (const body of bodies) body.vx = 0;
  };
  const edges = forceLink<Body, Spring>(springs)
    .distance(({ source, target }) => Math.abs(target.x - source.x))
    .strength(({ strands }) => Math.min(1, 0.25 + (2 * strands) / allStrands));
  const centring = forceY<Body>(0).strength(({ stop }) => 0.004 + 0.06 * stop.prominence);
  const pairs = pairsThatCanMeet(bodies);
  forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("edges", edges)
    .force("horizontal", horizontal)
    .force("centring", centring)
    .force("collision", () => collide(pairs))
    .tick(ticks);

  clearCorners(bodies);
}
