import type { Direction } from "../../parts/layout/navigation";
import { rowGap, type Row } from "./picture";

/** Where an arrow key leads from node `id`, or the first node if that is not drawn. It stays put at an edge. */
export function walkNodes(rows: Row[], id: number | null, direction: Direction): number | null {
  let top = 0;
  const nodes = rows.flatMap((row) => {
    const placed = row.nodes.filter((node) => !node.continued).map((node) => ({ ...node, y: top + node.y }));
    top += row.height + rowGap;
    return placed;
  });
  const from = nodes.find((node) => node.id === id);
  if (!from)
    return nodes.sort((a, b) => a.x - b.x || a.y - b.y).find((node) => node.previous === undefined)?.id ?? null;
  if (direction === "on") return from.next ?? id;
  if (direction === "back") return from.previous ?? id;

  const sign = direction === "down" ? 1 : -1;
  const distance = (node: typeof from) =>
    Math.abs(node.y - from.y) + 2 * Math.max(0, node.x - from.x - from.width, from.x - node.x - node.width);
  return nodes.filter((node) => sign * (node.y - from.y) > 4).sort((a, b) => distance(a) - distance(b))[0]?.id ?? id;
}
