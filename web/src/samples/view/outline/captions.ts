import type { Outline } from "../../../api/types";
import { counted } from "../../../parts/layout/numbers";
import type { PassageRow } from "../../layout/outline-rows";

/** The footer. `kept` is the number of outputs that a search or a figure leaves. */
export function describeOutline(outline: Outline, shown: PassageRow[], kept: number): string {
  const { passages, outputs, sentences, embedder } = outline;
  if (!passages.length) return `No sentence recurs in the ${counted(outputs.length, "output")}.`;
  const held = shown.reduce((sum, { passage }) => sum + passage.members.length, 0);
  return [
    kept < outputs.length && `Keeping ${kept.toLocaleString("en")} of ${counted(outputs.length, "output")}.`,
    `Showing ${shown.length} of ${counted(passages.length, "passage")}, which hold ${held.toLocaleString("en")} of ${counted(sentences, "sentence")}.`,
    embedder ? "A count includes other wordings and other names." : "Sentences were compared by their words alone.",
    shown.some(({ passage }) => passage.commoner_in !== null) && "Differences have a false discovery rate of 5%.",
  ]
    .filter(Boolean)
    .join(" ");
}
