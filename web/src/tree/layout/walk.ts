import type { Branching } from "./branches";
import type { Band } from "./tree-layout";
import type { Direction } from "../../parts/layout/navigation";

/** The node drawn nearest to `id` in the next row above or below, going on into the neighbouring band. */
function acrossRows(bands: Band[], id: number, step: 1 | -1): number | undefined {
  const rows = bands.flatMap((band) =>
    Array.from({ length: band.rows }, (_, row) => band.runs.flatMap((run) => (run.row === row ? run.cells : []))),
  );
  const filled = rows.filter((cells) => cells.length);
  const index = filled.findIndex((cells) => cells.some((cell) => cell.node.id === id));
  const x = filled[index]?.find((cell) => cell.node.id === id)?.x ?? 0;
  return filled[index + step]?.sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x))[0]?.node.id;
}

/** Where an arrow key leads from node `id`. It stays put at an edge. */
export function walk({ tree, children }: Branching, bands: Band[], id: number, direction: Direction): number {
  if (direction === "back") return tree.nodes[id]?.parent || id;
  if (direction === "on") return children[id]?.[0]?.id ?? id;
  return acrossRows(bands, id, direction === "up" ? -1 : 1) ?? id;
}
