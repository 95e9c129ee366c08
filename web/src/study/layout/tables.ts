// A study's figures as tables of text.
import type { Effect } from "../../api/types";
import { levelIndex, type Design } from "./design";
import {
  correlationNotation,
  differenceNotation,
  intervalText,
  meanNotation,
  numberText,
  pText,
  type Notation,
} from "./figures";
import { keyOf, type Mark } from "./marks";
import { shortened } from "./rows";

export interface Table {
  title: string;
  heads: string[];
  rows: { mark: string; label: string; isOverall: boolean; values: string[] }[];
}

type Test = Pick<Effect, "label" | "estimate" | "low" | "high" | "p_value" | "p_adjusted" | "items" | "method">;

const methodNames: Record<Effect["method"], string> = {
  none: "none",
  paired_t: "paired t",
  welch_t: "Welch’s t",
  mcnemar: "McNemar",
  fisher: "Fisher",
  pearson: "Pearson",
};

const countText = (count: number) => count.toLocaleString("en");
const headOf = (name: string, { unit }: Notation) => (unit ? `${name}, ${unit.trim()}` : name);

function cellTable({ study, cells }: Design): Table {
  const notation = meanNotation(study);
  const hasRepeats = cells.some(({ items, observations }) => observations !== items);
  const lacksOutcomes = cells.some(({ no_outcome }) => no_outcome > 0);
  const rows = cells.map((cell, index) => ({
    mark: keyOf("cell", index),
    label:
      shortened(study.factors.map((factor) => factor.labels[levelIndex(cell, factor)] ?? "overall").join(" · ")) ||
      "All items",
    isOverall: index >= study.cells.length,
    values: [
      cell.mean === null ? "–" : numberText(cell.mean, notation),
      intervalText(cell, notation) || "–",
      countText(cell.items),
      ...(hasRepeats ? [countText(cell.observations)] : []),
      ...(lacksOutcomes ? [countText(cell.no_outcome)] : []),
    ],
  }));
  const counts = ["Items", ...(hasRepeats ? ["Observations"] : []), ...(lacksOutcomes ? ["No outcome"] : [])];
  return { title: "Cells", heads: [headOf("Mean", notation), "95% interval", ...counts], rows };
}

function testTable(title: string, kind: Mark["kind"], tests: Test[], notation: Notation, own = tests.length): Table {
  const rows = tests.map((test, index) => ({
    mark: keyOf(kind, index),
    label: shortened(test.label, 200),
    isOverall: index >= own,
    values: [
      numberText(test.estimate, notation),
      intervalText(test, notation) || "–",
      pText(test.p_value),
      pText(test.p_adjusted),
      countText(test.items),
      methodNames[test.method],
    ],
  }));
  const estimate = kind === "correlation" ? "r" : headOf("Estimate", notation);
  return { title, heads: [estimate, "95% interval", "p", "Adjusted p", "Items", "Test"], rows };
}

const mostRows = 1000;
/** One column of a paper has no room for these. */
const [narrowestWithAll, minorHeads] = [540, ["p", "Items", "Test", "Observations"]];

/** `leftOut` is a sentence, or empty. */
export function tablesOf(design: Design, width: number): (Table & { leftOut: string })[] {
  const { study, effects } = design;
  const notation = differenceNotation(study);
  return [
    cellTable(design),
    testTable("Correlations", "correlation", study.correlations, correlationNotation),
    testTable("Differences", "effect", effects, notation, study.effects.length),
    testTable("Interactions", "interaction", study.interactions, notation),
  ]
    .filter(({ rows }) => rows.length)
    .map(({ title, heads, rows }) => {
      const isKept = (_: string, column: number) =>
        width >= narrowestWithAll || !minorHeads.includes(heads[column] ?? "");
      return {
        title,
        heads: heads.filter(isKept),
        rows: rows.map((row) => ({ ...row, values: row.values.filter(isKept) })),
      };
    })
    .map(({ title, heads, rows }) => ({
      title,
      heads,
      rows: rows.toSorted((a, b) => Number(b.isOverall) - Number(a.isOverall)).slice(0, mostRows),
      leftOut:
        rows.length > mostRows
          ? `Showing ${countText(mostRows)} of ${countText(rows.length)} ${title.toLowerCase()}; the CSV has all.`
          : "",
    }));
}
