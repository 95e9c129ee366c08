import type { ScoreDocument } from "../../../api/types";
import { counted } from "../../../parts/layout/numbers";
import type { Row } from "../../layout/table/rows";
import { mostPlottedWords } from "../../layout/table/word-plot";
import type { PlottedWord } from "../../layout/table/word-series";
import { describeServers } from "../../../parts/view/server-notes";

/** The footer of the plot of `rows`, which are among `alikeCount` that belong together. */
export function leftOutOfPlot(
  rows: Row[],
  series: PlottedWord[][],
  alikeCount: number,
  request: ScoreDocument["request"],
): string {
  const conditions = rows.flatMap((row) => row.conditions);
  const words = series.flatMap((each) => each.slice(0, mostPlottedWords));
  const missing = words.filter(({ bits }) => bits.includes(null)).length;
  return [
    words.some(({ inRegion }) => inRegion) && "The region is shaded, and its words are bold.",
    alikeCount > rows.length && `Showing ${rows.length} of ${counted(alikeCount, "such row")}.`,
    series.some(({ length }) => length > mostPlottedWords) && `Only the first ${mostPlottedWords} words are plotted.`,
    rows.some(({ context }) => context) && "The context was read first, and is not shown.",
    request.words === "unicode" && "Punctuation belongs to no word, and is left out.",
    missing > 0 && `${counted(missing, "word has", "words have")} no value under some model, and so no dot.`,
    conditions.some(({ method }) => method !== "causal") && "A masked model reads a sentence at a time, both ways.",
    describeServers(conditions),
  ]
    .filter(Boolean)
    .join(" ");
}
