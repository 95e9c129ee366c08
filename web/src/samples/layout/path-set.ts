import type { GraphPath, WordGraph } from "../../api/types";

/** The outputs of one panel, and how much they use each node. */
export interface PathSet {
  graph: WordGraph;
  kept: GraphPath[];
  /** Those that the selection leaves out, which are drawn dimmed. */
  rest: GraphPath[];
  traced: GraphPath | undefined;
  selected: readonly number[];
  cutOff: ReadonlySet<GraphPath>;
  /** How many outputs each condition has, kept or not. */
  sizes: number[];
  /** By node, how many kept outputs pass through it. */
  counts: Int32Array;
  /** By node, the largest share of any one condition that is kept and passes through it. */
  shares: Float64Array;
  restCounts: Int32Array;
  /** In all the kept outputs. */
  words: number;
}

type Members = Pick<PathSet, "graph" | "kept" | "rest" | "traced" | "selected" | "cutOff">;

export function byCondition(paths: GraphPath[]): Map<number, GraphPath[]> {
  const groups = new Map<number, GraphPath[]>();
  for (const path of paths) {
    const group = groups.get(path.condition);
    if (group) group.push(path);
    else groups.set(path.condition, [path]);
  }
  return groups;
}

function countVisits(graph: WordGraph, paths: GraphPath[]): Int32Array {
  const counts = new Int32Array(graph.nodes.length);
  for (const path of paths) for (const { node } of path.steps) counts[node] = (counts[node] ?? 0) + 1;
  return counts;
}

export function createPathSet(members: Members): PathSet {
  const { graph, kept, rest } = members;
  const sizes: number[] = [];
  for (const { condition } of graph.paths) sizes[condition] = (sizes[condition] ?? 0) + 1;

  const shares = new Float64Array(graph.nodes.length);
  for (const [condition, paths] of byCondition(kept))
    countVisits(graph, paths).forEach((count, node) => {
      shares[node] = Math.max(shares[node] ?? 0, count / (sizes[condition] ?? 1));
    });

  const counts = countVisits(graph, kept);
  const words = graph.nodes.reduce((sum, node) => sum + node.pieces.length * (counts[node.id] ?? 0), 0);
  return { ...members, sizes, counts, shares, restCounts: countVisits(graph, rest), words };
}

export interface Keeping {
  nodes: readonly number[];
  filter: ((place: { condition: number; output: number }) => boolean) | null;
}

/** The outputs that pass through all the selected nodes, and pass the filter. */
export function keptPaths(graph: WordGraph, { nodes, filter }: Keeping): GraphPath[] {
  if (!nodes.length && !filter) return graph.paths;
  return graph.paths.filter(
    (path) => nodes.every((id) => path.steps.some((step) => step.node === id)) && (filter?.(path) ?? true),
  );
}
