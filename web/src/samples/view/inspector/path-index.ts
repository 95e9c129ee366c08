import type { GraphPath, WordGraph } from "../../../api/types";
import { keptPaths } from "../../layout/path-set";
import type { OutputPlace } from "../selection.svelte";

/** Finds an output's path, if it is among those given. */
export type PathIndex = (place: OutputPlace) => GraphPath | undefined;

export function indexPaths(paths: GraphPath[]): PathIndex {
  const byCondition: Map<number, GraphPath>[] = [];
  for (const path of paths) (byCondition[path.condition] ??= new Map()).set(path.output, path);
  return ({ condition, output }) => byCondition[condition]?.get(output);
}

/** Null if no node is selected. */
export function indexPathsThrough(graph: WordGraph, nodes: readonly number[]): PathIndex | null {
  return nodes.length ? indexPaths(keptPaths(graph, { nodes, filter: null })) : null;
}
