// What the Summary draws of each measure.
import type { Study } from "../../api/types";
import type { Measure } from "../../parts/layout/type";
import type { Design } from "./design";
import { layOutFigure, type Figure, type PictureName } from "./figure";
import { tablesOf, type Table } from "./tables";

export interface Section {
  design: Design;
  /** Null if the tables take its place. */
  figure: Figure | null;
  tables: Table[];
  /** As sentences. */
  leftOut: string[];
}

/** A few measures of a few cells fit in one picture. Others are shown one at a time. */
export function fitTogether(studies: Study[]): boolean {
  return studies.length <= 3 && studies.every(({ cells }) => cells.length <= 4);
}

interface Options {
  picture: PictureName | "table";
  region: number;
  width: number;
  height: number;
  measure: Measure;
}

export function layOutSection(design: Design, { picture, ...options }: Options): Section {
  if (picture === "table") {
    const tables = tablesOf(design, options.width);
    return { design, figure: null, tables, leftOut: tables.flatMap(({ leftOut }) => leftOut || []) };
  }
  const figure = layOutFigure(design, { picture, ...options });
  return { design, figure, tables: [], leftOut: figure.leftOut };
}
