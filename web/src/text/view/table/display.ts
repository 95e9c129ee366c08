import type { ScoreDocument } from "../../../api/types";
import { measures } from "../../layout/measures";
import { listedFigures, type FigureName } from "../../layout/table/row-figures";
import { likelyItemColumn, mostPlottedRows, type ScoredTable } from "../../layout/table/rows";
import type { ColourSettings } from "../recorded-text.svelte";
import { readStudyDisplay, type StudyDisplay } from "../../../study/display";

/** How a table's scores are shown. None of it needs a model. */
export interface TableDisplay extends ColourSettings {
  /** The chosen row. */
  index: number;
  picture: "text" | "plot" | "proof";
  search: string;
  figure: FigureName;
  /** The model whose figure orders the rows, from 1, and negative for the highest first. 0 keeps the file's order. */
  sort: number;
  /** The plot has the rows that share this column's cell with the chosen row, unless some are ticked. */
  itemColumn: string;
  ticked: number[];
  corrected: boolean;
  study: StudyDisplay;
}

/** Any program may have written `given`, or it may be of another table, so only what fits is taken. */
export function readDisplay(given: unknown, table: ScoredTable, request: ScoreDocument["request"]): TableDisplay {
  const saved: Partial<Record<keyof TableDisplay, unknown>> = typeof given === "object" && given ? given : {};
  const oneOf = <Value>(value: unknown, allowed: Value[], fallback: Value) =>
    allowed.find((each) => each === value) ?? fallback;
  const isRow = (value: unknown): value is number => typeof value === "number" && value in table.rows;
  const figures = listedFigures(table);
  const pictures: TableDisplay["picture"][] = table.isProofread ? ["proof", "text", "plot"] : ["text", "plot"];
  const sorts = table.models.flatMap((_, model) => [model + 1, -model - 1]);
  // A long table is not scored in the order of its rows, so a stopped run may lack the first.
  const firstScored = table.rows.findIndex(({ conditions }) => conditions[0]?.summary.logprob !== null);
  return {
    measure: oneOf(saved.measure, measures, request.measure),
    threshold: typeof saved.threshold === "number" ? saved.threshold : request.threshold,
    continuous: saved.continuous === true,
    reading: typeof saved.reading === "number" ? saved.reading : 0,
    index: isRow(saved.index) ? saved.index : Math.max(0, firstScored),
    picture: oneOf(saved.picture, pictures, table.isProofread ? "proof" : "text"),
    search: typeof saved.search === "string" ? saved.search : "",
    figure: oneOf(saved.figure, figures, figures[0]),
    sort: oneOf(saved.sort, sorts, 0),
    itemColumn: oneOf(saved.itemColumn, ["", ...table.labelColumns], likelyItemColumn(table)),
    ticked: Array.isArray(saved.ticked) ? [...new Set(saved.ticked.filter(isRow))].slice(0, mostPlottedRows) : [],
    corrected: saved.corrected === true,
    study: readStudyDisplay(saved),
  };
}
