import type { DotPlot } from "../layout/dot-plot";
import type { Excerpt } from "../layout/order";
import { counted } from "../../parts/layout/numbers";

export function describeLeftOut(plot: DotPlot, { head, leftOut, tail }: Excerpt, total: number): string {
  const found = head.length + leftOut + tail.length;
  const among =
    found < total
      ? `${counted(found, "match", "matches")} among ${counted(total, "candidate")}`
      : counted(total, "candidate");
  const ends = tail.length ? `${head.length} highest and ${tail.length} lowest ratios` : `first ${head.length}`;
  const undrawn = plot.rows.reduce((count, { values, dots }) => count + values.length - dots.length, 0);
  return [
    leftOut ? `Showing the ${ends} of ${among}.` : `Showing ${found === total && total > 1 ? "all " : ""}${among}.`,
    undrawn ? `No dot is drawn for ${counted(undrawn, "probability", "probabilities")} of 0.` : "",
    plot.valueColumns.length || plot.ratios?.hasBars === false
      ? ""
      : "The values have no room here; choose a row to read them.",
  ].join(" ");
}
