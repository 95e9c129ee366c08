import type { SampleCondition } from "../../../api/types";
import { counted } from "../../../parts/layout/numbers";
import type { SamplesDisplay } from "../display";
import { excerptLength } from "../inspector/highlights";
import { groupedRows, sortedRows, type OutputRow } from "../inspector/output-rows";
import type { OutputPlace } from "../selection.svelte";

export interface Column {
  label: string;
  rows: OutputRow[];
  /** Numbers of outputs, which a row may have several of. */
  kept: number;
  total: number;
}

/** More would make a picture too tall for any page. */
export const mostExportedRows = 100;

export function columnsOf(
  conditions: SampleCondition[],
  keeps: (place: OutputPlace) => boolean,
  { order, grouped }: SamplesDisplay,
): Column[] {
  return conditions.map(({ label, outputs }, condition) => {
    const kept = outputs.map((only, output) => ({ condition, output, copies: [only] })).filter(keeps);
    const rows = sortedRows(grouped ? groupedRows(kept) : kept, order);
    return { label, rows, kept: kept.length, total: outputs.length };
  });
}

/** The footer: what a list of up to `mostRows` in each column does not show. */
export function describeColumns(columns: Column[], mostRows = Infinity): string {
  const sum = (count: "kept" | "total") => columns.reduce((all, column) => all + column[count], 0);
  const [kept, total] = [sum("kept"), sum("total")];
  const isCut = columns.some(({ rows }) => rows.length > mostRows);
  const isLong = ({ copies }: OutputRow) => copies.some(({ text }) => text.length > excerptLength);
  return [
    kept < total && `Keeping ${kept.toLocaleString("en")} of ${counted(total, "output")}.`,
    kept === total && !isCut && `Showing all ${counted(total, "output")}.`,
    isCut && `Showing the first ${mostRows} rows of each column.`,
    columns.some(({ rows }) => rows.slice(0, mostRows).some(isLong)) &&
      `Those over ${excerptLength} characters are shortened.`,
    columns.some(({ rows }) => rows.some(({ copies }) => copies[0]?.logprob !== null)) &&
      "The number p is the model’s probability of an output.",
  ]
    .filter(Boolean)
    .join(" ");
}
