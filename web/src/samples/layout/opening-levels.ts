import type { WordGraph } from "../../api/types";
import type { DiagramRequest } from "./diagram";

/** Enough for a selection to be made, changed a few times and cleared. */
const mostRemembered = 16;

const known = new WeakMap<WordGraph, Map<string, number>>();

/** Finding the level that a graph opens at takes several layouts, and zooming or tracing does not change it. */
export function rememberedOpeningLevel(
  graph: WordGraph,
  request: DiagramRequest,
  levelCount: number,
  find: () => number,
): number {
  const { sideBySide, width, height, kept, selected, cutOff } = request;
  const key = JSON.stringify([levelCount, sideBySide, width, height, kept, selected, cutOff]);
  const levels = known.get(graph) ?? new Map<string, number>();
  known.set(graph, levels);
  if (levels.size > mostRemembered) levels.clear();
  const level = levels.get(key) ?? find();
  levels.set(key, level);
  return level;
}
