import type { GraphPath, WordGraph } from "./graph";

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
