// Compared trees, in as many columns as fit.
import { minimumWidth } from "./tree-layout";

export const treeGap = 40;
/** A narrower tree wraps so often that it is worth it only to have two abreast, or if it is collapsed. */
const comfortableWidth = 440;

export interface TreeGrid {
  columns: number;
  /** Of each tree. */
  width: number;
}

/** Four trees with room for three go two by two, which takes no more rows. */
export function treeGrid(room: number, abreast: number, collapsed = false): TreeGrid {
  const fittingAt = (width: number) => Math.max(1, Math.floor((room + treeGap) / (width + treeGap)));
  const fitting = Math.max(fittingAt(comfortableWidth), Math.min(fittingAt(minimumWidth), collapsed ? Infinity : 2));
  const columns = abreast > 1 ? Math.ceil(abreast / Math.ceil(abreast / fitting)) : 1;
  return { columns, width: Math.max(minimumWidth, Math.floor((room + treeGap) / columns - treeGap)) };
}

/** Each row is as high as its highest tree. */
export function rowHeights(heights: number[], columns: number): number[] {
  return Array.from({ length: Math.ceil(heights.length / columns) }, (_, row) =>
    Math.max(...heights.slice(row * columns, (row + 1) * columns)),
  );
}
