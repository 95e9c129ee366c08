import type { SampleCondition, Share } from "../../../api/types";
import { shareText } from "../../layout/statistics-text";
import type { Figure } from "../selection.svelte";

/** Something that was counted in each condition. */
export interface Tally {
  kind: string;
  text: string;
  shares: Share[];
}

const longestLabel = 40;

function shortLabel(condition?: SampleCondition): string {
  const characters = Array.from(condition?.label ?? "");
  if (characters.length <= longestLabel) return characters.join("");
  // A setting at the end may be all that tells two labels apart.
  return `${characters.slice(0, longestLabel / 2).join("")}…${characters.slice(-longestLabel / 2).join("")}`;
}

/** A label may be a whole prompt, which would bury the verdict. Null if both are short enough to stay. */
export function withoutLongLabels(sentence: string, labels: string[]): string | null {
  if (labels.every((label) => label.length <= longestLabel)) return null;
  // The program may have cut them, and quotes nothing else.
  return sentence.replace(/“.*”/s, (_, place) => (place ? "they" : "They"));
}

/** The outputs that a tally counts in one condition, or in all. */
export function tallyFigure({ kind, text, shares }: Tally, conditions: SampleCondition[], only?: number): Figure {
  const share = shares.length === 1 ? shares[0] : only === undefined ? undefined : shares[only];
  const place = only !== undefined && shares.length > 1 ? ` in ${shortLabel(conditions[only])}` : "";
  const label = share ? `${text}${place}: ${shareText(share)}` : text;
  return {
    key: JSON.stringify([kind, text, shares.length > 1 ? only : null]),
    label,
    outputs: shares.map(({ outputs }, index) => ((only ?? index) === index ? outputs : [])),
    marked: ["name", "common", "differing", "phrase"].includes(kind) ? text : undefined,
  };
}

/** Every output of some conditions. */
export function conditionsFigure(conditions: SampleCondition[], chosen: number[]): Figure {
  return {
    key: conditionsKey(chosen),
    label: chosen.map((index) => shortLabel(conditions[index])).join(" and "),
    outputs: conditions.map(({ outputs }, index) => (chosen.includes(index) ? [...outputs.keys()] : [])),
  };
}

export function conditionsKey(chosen: number[]): string {
  return `conditions ${chosen.join()}`;
}
