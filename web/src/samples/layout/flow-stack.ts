import { bendWidth, type FlowLink, type FlowNode, type Track } from "./flow-model";

/** What a track takes up over some x, above and below its top. */
interface Box {
  left: number;
  right: number;
  above: number;
  below: number;
  slot: Slot;
}

/** One track in one row. */
interface Slot {
  track: Track;
  y: number;
  above: number;
  below: number;
  /** The least distance from each slot that must be higher, and to each that must be lower. */
  under: Map<Slot, number>;
  over: Map<Slot, number>;
  pulls: { slot: Slot; offset: number; weight: number }[];
}

const labelClearance = 6;
const ribbonClearance = 4;
const relaxations = 16;

function separate(boxes: Box[]): void {
  let open: Box[] = [];
  for (const box of boxes.sort((a, b) => a.left - b.left)) {
    open = open.filter((other) => other.right > box.left);
    for (const other of open) {
      if (other.slot === box.slot) continue;
      const [upper, lower] = other.slot.track.rank < box.slot.track.rank ? [other, box] : [box, other];
      const needed = upper.below + lower.above + (lower.above ? labelClearance : ribbonClearance);
      const distance = Math.max(needed, upper.slot.over.get(lower.slot) ?? 0);
      upper.slot.over.set(lower.slot, distance);
      lower.slot.under.set(upper.slot, distance);
    }
    open.push(box);
  }
}

/** Packs the slots into the least height, which it returns, then lets each move towards those that it is linked to. */
function settle(slots: Slot[]): number {
  slots.sort((a, b) => a.track.rank - b.track.rank);
  const highest = (slot: Slot) => {
    let y = slot.above;
    slot.under.forEach((distance, other) => (y = Math.max(y, other.y + distance)));
    return y;
  };
  for (const slot of slots) slot.y = highest(slot);
  const height = Math.max(0, ...slots.map((slot) => slot.y + slot.below));
  const lowest = (slot: Slot) => {
    let y = height - slot.below;
    slot.over.forEach((distance, other) => (y = Math.min(y, other.y - distance)));
    return y;
  };

  for (let pass = 0; pass < relaxations; pass++)
    for (const slot of slots.reverse()) {
      const weight = slot.pulls.reduce((sum, pull) => sum + pull.weight, 0);
      const moment = slot.pulls.reduce((sum, pull) => sum + pull.weight * (pull.slot.y + pull.offset), 0);
      slot.y = Math.max(highest(slot), Math.min(lowest(slot), weight ? moment / weight : height / 2));
    }
  return height;
}

/** Gives each track its top in each row, and returns the rows' heights. */
export function stackTracks(nodes: FlowNode[], links: FlowLink[], rowWidth: number): number[] {
  const rowOf = (x: number) => Math.floor(x / rowWidth);
  const rowCount = nodes.reduce((count, node) => Math.max(count, rowOf(node.right) + 1), 0);
  const rows = Array.from({ length: rowCount }, () => ({ slots: new Map<Track, Slot>(), boxes: [] as Box[] }));

  function occupy(track: Track, row: number, { left, right, above, below }: Omit<Box, "slot">): void {
    let slot = rows[row]?.slots.get(track);
    if (!slot) {
      slot = { track, y: 0, above, below, pulls: [], under: new Map(), over: new Map() };
      rows[row]?.slots.set(track, slot);
    }
    slot.above = Math.max(slot.above, above);
    slot.below = Math.max(slot.below, below);
    rows[row]?.boxes.push({ left, right, above, below, slot });
  }

  function tie(row: number, [a, aPort]: [Track, number], [b, bPort]: [Track, number], weight: number): void {
    const [first, second] = [rows[row]?.slots.get(a), rows[row]?.slots.get(b)];
    if (!first || !second || first === second) return;
    first.pulls.push({ slot: second, offset: bPort - aPort, weight });
    second.pulls.push({ slot: first, offset: aPort - bPort, weight });
  }

  for (const { track, segments, depth, ins, outs } of nodes) {
    // Reaching over a node's bends keeps other labels out of them.
    const reach = (some: FlowLink[]) => (some.some((link) => link.short || link.track !== track) ? bendWidth - 2 : 8);
    for (const { x, width, label } of segments) {
      const box = { left: x - reach(ins), right: x + width + reach(outs), above: label.height + 2, below: depth + 2 };
      occupy(track, rowOf(x), box);
    }
    segments.slice(0, -1).forEach(({ x }) => {
      occupy(track, rowOf(x), { left: x, right: (rowOf(x) + 1) * rowWidth, above: 0, below: depth });
    });
  }
  for (const { from, to, track, strands, short } of links) {
    if (short) continue;
    const ends = strands.map(
      (strand) => Math.max(strand.runs, track === to.track ? strand.arrives : 0) + strand.width / 2,
    );
    for (let row = rowOf(from.right); row <= rowOf(to.left); row++)
      occupy(track, row, { left: from.right + 2, right: to.left - 2, above: 0, below: Math.max(...ends) });
  }
  for (const { from, to, track, strands, link } of links) {
    const { leaves = 0, runs = 0, arrives = 0 } = strands[0] ?? {};
    tie(rowOf(from.right), [from.track, leaves], [track, runs], link.weight);
    tie(rowOf(to.left), [track, runs], [to.track, arrives], link.weight);
  }

  return rows.map(({ slots, boxes }, row) => {
    separate(boxes);
    const height = settle([...slots.values()]);
    for (const slot of slots.values()) slot.track.tops.set(row, Math.round(slot.y));
    return Math.ceil(height) + 1;
  });
}
