import type { Text } from "@codemirror/state";
import type { Correction } from "../../../api/types";
import { counted } from "../../../parts/layout/numbers";
import { openMistakes, type Mistake, type Proof } from "./mistakes";

export const kindNames: Record<Correction["kind"], string> = {
  spelling: "spelling",
  inflection: "word form",
  confusable: "confused word",
  article: "article",
  preposition: "preposition",
  missing_word: "missing word",
  extra_word: "extra word",
  doubled_word: "doubled word",
  comma: "comma",
  apostrophe: "apostrophe",
  capital: "capital",
  split: "two words",
  join: "one word",
};

export const proofExplanation =
  "A mistake is marked only where a real correction makes the sentence clearly likelier. Some are missed, and some marks are wrong.";

/** What stands beside the mistake. */
export function remedyOf({ from, to, correction: { replacement } }: Mistake): string {
  if (!replacement) return "remove";
  return from === to ? `+ ${replacement.trim() || "space"}` : replacement;
}

/** A line through a comma would make a semicolon of it. */
export const isStruck = ({ correction }: Mistake) => !correction.replacement && correction.kind !== "comma";

export function verdictOf(proof: Proof, text: string, busy: boolean): string {
  const count = openMistakes(proof).length;
  if (count) return counted(count, "likely mistake");
  if (!text.trim()) return "Nothing to check yet";
  if (proof.pending) return busy ? "Checking…" : "Not checked yet";
  if (proof.found.length) return "No mistakes left";
  const [first] = proof.foreign;
  if (!first) return "No mistakes found";
  return (text.slice(0, first.from) + text.slice(first.to)).trim() ? "No mistakes in what was checked" : "Not checked";
}

/** The footer. */
export function leftOutOfProof(proof: Proof): string {
  const dismissed = proof.found.length - openMistakes(proof).length;
  return [
    "Each sentence is checked by itself. Names, code, addresses and your dictionary’s words are left alone.",
    proof.foreign.length
      ? "Grey text is not checked: it seems to be in another language, which needs its own dictionary and models."
      : "",
    dismissed ? `${counted(dismissed, "dismissed mark is", "dismissed marks are")} not shown.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/** With enough of the words around it that neither side is empty or a bare comma. */
export function beforeAndAfter(text: Text, { from, to, correction: { replacement } }: Mistake): [string, string] {
  const original = text.sliceString(from, to);
  if (original && replacement) return [original, replacement];
  const left = /\S*$/.exec(text.sliceString(Math.max(0, from - 30), from))?.[0] ?? "";
  const right = /^[\p{L}\p{M}\p{N}'’-]*/u.exec(text.sliceString(to, to + 30))?.[0] ?? "";
  return [left + original + right, left + replacement + right];
}
