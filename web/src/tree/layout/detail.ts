// Detail is the length of the shortest dropped branch that is drawn: 1 draws everything, Infinity only the beams.
import type { Branch, Branching } from "./branches";
import type { Band } from "./tree-layout";

/** A band with more rows than this no longer reads as alternatives to its top line. */
const legibleRows = 8;

/** `revealed` holds the nodes that must be drawn whatever the detail. */
export function showsAt(shortest: number, revealed?: Set<number>): (branch: Branch) => boolean {
  return ({ role, isTop, nodes }) =>
    isTop || role !== "dropped" || nodes.length >= shortest || !!revealed?.has(nodes[0]?.id ?? 0);
}

/** The settings that give different pictures, from least detail to most. */
export function detailLevels(trees: (Branching & { pinned?: Set<number> })[]): number[] {
  const dropped = trees.flatMap(({ branches, pinned }) =>
    branches.filter((branch) => !showsAt(Infinity, pinned)(branch)),
  );
  return [Infinity, ...[...new Set(dropped.map((branch) => branch.nodes.length))].sort((a, b) => b - a)];
}

/** The most detailed of `levels` at which every band is legible, or no more than a row taller than the beams alone. */
export function legibleDetail(levels: number[], layOut: (shortest: number) => Band[]): number {
  const tallest = (shortest: number) => layOut(shortest).reduce((rows, band) => Math.max(rows, band.rows), 0);
  const allowed = Math.max(legibleRows, tallest(Infinity) + 1);
  return levels.findLast((shortest) => tallest(shortest) <= allowed) ?? Infinity;
}
