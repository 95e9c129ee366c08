import { byCondition, type PathSet } from "./path-set";
import type { GraphPath } from "../../api/types";

export interface DetailLevel {
  /** A node is shown if at least this share of some condition passes through it. */
  share: number;
  /** So many of the most typical outputs are shown whole, however rare their words. */
  whole: number;
}

/** More nodes than this would hold the page up while it drew them. */
export const mostNodes = 1200;

const shareStep = 0.88;
const contextShare = 0.3;
const typicalOrders = new WeakMap<PathSet, GraphPath[]>();

/** Outputs by how common their words are on average, the conditions taking turns. */
function typicalFirst(pathSet: PathSet): GraphPath[] {
  const commonness = ({ steps }: GraphPath) => {
    let [uses, words] = [0, 0];
    for (const { node } of steps) {
      const length = pathSet.graph.nodes[node]?.pieces.length ?? 0;
      uses += length * Math.log(pathSet.counts[node] ?? 1);
      words += length;
    }
    // The constant keeps an output of one common word from counting as the most typical.
    return uses / (words + 8);
  };
  const order =
    typicalOrders.get(pathSet) ??
    [...byCondition(pathSet.kept).values()]
      .flatMap((paths) =>
        paths
          .filter((path) => path.steps.length)
          .map((path) => ({ path, score: commonness(path) }))
          .sort((a, b) => b.score - a.score)
          .map(({ path }, turn) => ({ path, turn })),
      )
      .sort((a, b) => a.turn - b.turn)
      .map(({ path }) => path);
  typicalOrders.set(pathSet, order);
  return order;
}

export function wholeOutputs(pathSet: PathSet, level: DetailLevel): GraphPath[] {
  return level.whole ? typicalFirst(pathSet).slice(0, level.whole) : [];
}

/** In topological order. */
export function shownNodes(pathSet: PathSet, level: DetailLevel): number[] {
  const shown = new Uint8Array(pathSet.shares.length);
  for (const path of [...wholeOutputs(pathSet, level), ...(pathSet.traced ? [pathSet.traced] : [])])
    for (const { node } of path.steps) shown[node] = 1;
  for (const node of pathSet.selected) if (pathSet.counts[node] || pathSet.restCounts[node]) shown[node] = 1;

  const leastContext = Math.max(1, contextShare * pathSet.rest.length);
  const nodes: number[] = [];
  for (let node = 0; node < shown.length; node++)
    if (shown[node] || (pathSet.shares[node] ?? 0) >= level.share || (pathSet.restCounts[node] ?? 0) >= leastContext)
      nodes.push(node);
  return nodes;
}

export function wordsIn(pathSet: PathSet, nodes: number[]): number {
  return nodes.reduce(
    (sum, node) => sum + (pathSet.counts[node] ?? 0) * (pathSet.graph.nodes[node]?.pieces.length ?? 0),
    0,
  );
}

/** The share of a condition that is a tenth of its kept outputs. */
function commonShare({ kept, rest }: PathSet): number {
  return (0.1 * kept.length) / (kept.length + rest.length || 1);
}

/** Outputs that share little but `the` and `of` make no sentences out of their common words. */
function diverge(pathSet: PathSet): boolean {
  const least = commonShare(pathSet);
  const common = pathSet.graph.nodes
    .map((node) => node.id)
    .filter((node) => (pathSet.counts[node] ?? 0) > 1 && (pathSet.shares[node] ?? 0) >= least);
  return wordsIn(pathSet, common) < 0.3 * pathSet.words;
}

/** From least to most. The last shows everything, unless that is more than `limit` nodes. */
export function detailLevels(pathSets: PathSet[], limit = mostNodes): DetailLevel[] {
  const present = [...new Set(pathSets.flatMap((pathSet) => [...new Set(pathSet.shares)]))]
    .filter((share) => share > 0)
    .sort((a, b) => b - a);
  const rarest = present.at(-1);
  if (!rarest) return [{ share: 1, whole: 0 }];

  const shares: number[] = [];
  for (const share of present)
    if (share !== rarest && share <= shareStep * (shares.at(-1) ?? Infinity)) shares.push(share);

  // Words that only one output has are most of the nodes, so they come in by whole outputs. So do the rare words of
  // outputs that diverge.
  const floor = Math.max(...pathSets.map((pathSet) => (diverge(pathSet) ? 1.5 * commonShare(pathSet) : 0)));
  const levels = shares.filter((share) => share >= floor).map((share) => ({ share, whole: floor ? 1 : 0 }));
  const last = levels.at(-1) ?? { share: Infinity, whole: 0 };
  const outputs = Math.max(...pathSets.map((pathSet) => pathSet.kept.length));
  for (let whole = last.whole + 1; whole < outputs; whole = Math.ceil(1.2 * whole))
    levels.push({
      share: Math.min(last.share, shares.findLast((share) => share * whole >= 6 * floor) ?? Infinity),
      whole,
    });
  levels.push({ share: rarest, whole: 0 });

  const distinct: DetailLevel[] = [];
  let before = 0;
  for (const level of levels) {
    const nodes = pathSets.reduce((sum, pathSet) => sum + shownNodes(pathSet, level).length, 0);
    if (nodes > limit && distinct.length) break;
    if (nodes === before) distinct.pop();
    // A few outputs that share nothing may each be over the limit, but one output alone is always drawn.
    distinct.push(nodes > limit ? { share: Infinity, whole: 1 } : level);
    before = nodes;
  }
  return distinct;
}
