import { bendWidth, emptyTrack, type FlowLink, type FlowNode, type Track } from "./flow-model";
import { restGroup } from "./picture";

/** Where a link passes from one track to another, crossing any that lie between. */
interface Bend {
  x: number;
  ends: [Track, Track];
  weight: number;
  /** How much more it costs for the second end to be below the first than above it. */
  fallCost: number;
  /** The other tracks at this x, with the cost of crossing each. */
  beside: { track: Track; cost: number }[];
}

const labelCrossingCost = 3;
const conditionOrderCost = 0.5;
/** For each pixel that a bend must climb or fall. */
const detourCost = 0.006;
const labelHeight = 24;
const nearby = 150;
const siftings = 4;

function extend(track: Track, left: number, right: number, weight: number): void {
  track.left = Math.min(track.left, left);
  track.right = Math.max(track.right, right);
  track.weight = Math.max(track.weight, weight);
}

/** The heaviest links join nodes into tracks. Any other link extends a track that stops at it, or has its own. */
function formTracks(nodes: FlowNode[], links: FlowLink[], rowWidth: number): Track[] {
  const onward = new Map<FlowNode, FlowLink>();
  const inward = new Map<FlowNode, FlowLink>();
  // Of two links that are about as heavy, the shorter reads better on the line.
  const pull = ({ link, from, to }: FlowLink) => link.weight / (1 + (to.left - from.right) / 800);
  const strongestFirst = [...links].sort((a, b) => pull(b) - pull(a));
  for (const link of strongestFirst)
    if (!onward.has(link.from) && !inward.has(link.to)) {
      onward.set(link.from, link);
      inward.set(link.to, link);
    }
  for (const node of nodes) {
    node.track = inward.get(node)?.from.track ?? node.track;
    node.track.nodes.push(node);
    extend(node.track, node.left, node.right, 0.01);
  }

  for (const link of strongestFirst) {
    const { from, to } = link;
    const inOneRow = Math.floor(from.right / rowWidth) === Math.floor(to.left / rowWidth);
    link.short = inOneRow && to.left - from.right < 2 * bendWidth + 16 && from.track !== to.track;
    if (link.short || onward.get(from) === link) link.track = from.track;
    else if (!onward.has(from)) {
      onward.set(from, link);
      link.track = from.track;
    } else if (!inward.has(to)) {
      inward.set(to, link);
      link.track = to.track;
    } else link.track = emptyTrack();
    if (!link.short) extend(link.track, from.right + bendWidth / 2, to.left - bendWidth / 2, link.link.weight);
  }
  return [...new Set([...nodes, ...links].map((item) => item.track))];
}

/** A bar is split by condition, so a link that turns down from it crosses the later conditions, and up the earlier. */
function downwardCost({ stop }: FlowNode, { strands, link }: FlowLink): number {
  const outputs = strands.reduce((sum, strand) => sum + strand.count, 0);
  let crossed = 0;
  for (const strand of strands)
    for (const band of stop.bands)
      if (band.group !== restGroup && strand.group !== restGroup)
        crossed += (Math.sign(band.group - strand.group) * band.count * strand.count) / outputs ** 2;
  return Math.sign(crossed) * link.weight * Math.sqrt(Math.abs(crossed));
}

function findBends(links: FlowLink[], tracks: Track[]): Bend[] {
  /** Links that share a port fan out side by side, so `siblings` cross nothing. */
  function bend(x: number, ends: [Track, Track], weight: number, fallCost: number, siblings: FlowLink[]): Bend[] {
    if (ends[0] === ends[1]) return [];
    const isAt = ({ left, right }: { left: number; right: number }) => left < x + 8 && x - 8 < right;
    const fanned = new Set(siblings.flatMap((link) => (link.short ? [] : link.track)));
    const beside = tracks
      .filter((track) => isAt(track) && !ends.includes(track) && !fanned.has(track))
      .map((track) => {
        const harm = Math.sqrt(track.weight) + (track.nodes.some(isAt) ? labelCrossingCost : 0);
        return { track, cost: Math.sqrt(weight) * harm };
      });
    return [{ x, ends, weight, fallCost, beside }];
  }
  return links.flatMap((link) => {
    const { from, to, track } = link;
    const [weight, leaving, arriving] = [link.link.weight, downwardCost(from, link), -downwardCost(to, link)];
    if (link.short) return bend((from.right + to.left) / 2, [from.track, to.track], weight, leaving + arriving, []);
    return [
      ...bend(from.right + bendWidth / 2, [from.track, track], weight, leaving, from.outs),
      ...bend(to.left - bendWidth / 2, [track, to.track], weight, arriving, to.ins),
    ];
  });
}

/** The mean index of the conditions on each track. Bars are split in that order, so tracks should lie in it. */
function meanConditions(nodes: FlowNode[], links: FlowLink[]): Map<Track, number> {
  const sums = new Map<Track, { total: number; count: number }>();
  const add = (track: Track, parts: { group: number; count: number }[]) => {
    for (const { group, count } of parts.filter((part) => part.group !== restGroup)) {
      const sum = sums.get(track) ?? { total: 0, count: 0 };
      sums.set(track, { total: sum.total + group * count, count: sum.count + count });
    }
  };
  for (const node of nodes) add(node.track, node.stop.bands);
  for (const link of links) if (!link.short) add(link.track, link.strands);
  return new Map([...sums].map(([track, { total, count }]) => [track, total / count]));
}

/** The change in a track's cost as its rank rises past another's. One for each other track keeps the sort short. */
type CostSteps = Map<Track, { rank: number; change: number }>;

function cheapestRank(current: number, changes: CostSteps): number {
  const steps = [...changes.values()].sort((a, b) => a.rank - b.rank);
  let cost = 0;
  let best = current;
  let least = Infinity;
  for (let index = 0; index <= steps.length; index++) {
    const low = steps[index - 1]?.rank ?? -Infinity;
    const high = steps[index]?.rank ?? Infinity;
    cost += steps[index - 1]?.change ?? 0;
    if (low === high) continue;
    const stays = low < current && current < high;
    if (cost - (stays ? 1e-9 : 0) >= least) continue;
    least = cost - (stays ? 1e-9 : 0);
    // Off centre, so that two tracks which choose one gap do not tie.
    const between = Number.isFinite(low + high) ? low + 0.4637 * (high - low) : high === Infinity ? low + 1 : high - 1;
    best = stays ? current : between;
  }
  return best;
}

/** Puts the nodes and links on tracks, and orders these by sifting: each in turn moves to where it crosses least. */
export function orderTracks(nodes: FlowNode[], links: FlowLink[], rowWidth: number): Track[] {
  const tracks = formTracks(nodes, links, rowWidth);
  const conditions = meanConditions(nodes, links);
  const ties = new Map(tracks.map((track) => [track, { own: [] as Bend[], passing: [] as [Bend, number][] }]));
  for (const bend of findBends(links, tracks)) {
    for (const end of bend.ends) ties.get(end)?.own.push(bend);
    for (const { track, cost } of bend.beside) ties.get(track)?.passing.push([bend, cost]);
  }

  function sift(track: Track, placed: Set<Track>): void {
    const changes: CostSteps = new Map();
    const addStep = (at: Track, change: number) => {
      const step = changes.get(at);
      if (step) step.change += change;
      else changes.set(at, { rank: at.rank, change });
    };
    const neighbours = [...placed].filter(
      (other) => other !== track && track.left - bendWidth < other.right && other.left < track.right + bendWidth,
    );
    for (const { x, ends, weight, fallCost, beside } of ties.get(track)?.own ?? []) {
      const anchor = ends[0] === track ? ends[1] : ends[0];
      if (!placed.has(anchor)) continue;
      addStep(anchor, anchor === ends[0] ? fallCost : -fallCost);
      // Other things being equal a branch hangs below, where it has no label to climb past.
      const detour = detourCost * Math.sqrt(weight);
      if (!track.nodes.length) addStep(anchor, -detour * labelHeight);
      else addStep(anchor, anchor.weight > track.weight ? -1e-3 : 1e-3);
      for (const other of neighbours) {
        if (other === anchor || other.right < x - nearby || x + nearby < other.left) continue;
        const cost = detour * (other.nodes.length ? labelHeight + 12 : 8);
        addStep(other, other.rank < anchor.rank ? -cost : cost);
      }
      for (const other of beside)
        if (placed.has(other.track)) addStep(other.track, other.track.rank < anchor.rank ? -other.cost : other.cost);
    }
    for (const [{ ends }, cost] of ties.get(track)?.passing ?? [])
      if (placed.has(ends[0]) && placed.has(ends[1])) {
        const entering = ends[0].rank < ends[1].rank ? cost : -cost;
        addStep(ends[0], entering);
        addStep(ends[1], -entering);
      }
    for (const other of neighbours) {
      const lead = (conditions.get(other) ?? NaN) - (conditions.get(track) ?? NaN) || 0;
      const stake = conditionOrderCost * Math.sqrt(Math.min(track.weight, other.weight));
      if (lead) addStep(other, stake * Math.max(-1, Math.min(1, lead)));
    }
    track.rank = cheapestRank(track.rank, changes);
  }

  const length = (track: Track) => track.nodes.reduce((sum, node) => sum + node.depth * (node.right - node.left), 0);
  const largestFirst = tracks.sort((a, b) => length(b) - length(a) || b.weight - a.weight);
  const placed = new Set<Track>();
  const renumber = () =>
    [...placed].sort((a, b) => a.rank - b.rank).map((track, rank) => Object.assign(track, { rank }));
  for (let pass = 0, moved = true; moved && pass < (tracks.length > 400 ? 2 : siftings); pass++) {
    moved = !pass;
    for (const [index, track] of largestFirst.entries()) {
      if (!pass) track.rank = placed.size + 0.5;
      const before = track.rank;
      sift(track, placed);
      moved ||= track.rank !== before;
      placed.add(track);
      // Halving the gaps between ranks for ever would run out of digits.
      if (index % 16 === 0) renumber();
    }
  }
  return renumber();
}
