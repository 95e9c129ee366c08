import type { Answer, AnswersCondition } from "../../api/types";
import { signed } from "../../parts/layout/numbers";
import { chanceText } from "./number-text";

export type MeasureName = keyof Answer["ranks"] | "within";

export interface AnswerMeasure {
  name: string;
  shortName: string;
  axisTitle: string;
  help: string;
  /** A natural logarithm of a probability, or for PMI, bits. Null has no place on an axis. */
  of: (answer: Answer) => number | null;
  text: (value: number | null) => string;
}

export const answerMeasures: Record<MeasureName, AnswerMeasure> = {
  probability: {
    name: "Probability",
    shortName: "Probability",
    axisTitle: "Probability, log scale",
    help: "The chance that the text goes on with this answer, in any of its forms.",
    of: (answer) => answer.logprob,
    text: chanceText,
  },
  within: {
    name: "Chance within",
    shortName: "Within",
    axisTitle: "Chance within the next tokens, log scale",
    help: "The chance that the next tokens contain it as whole words, estimated along sampled texts.",
    of: ({ within }) => (within?.probability ? Math.log(within.probability) : null),
    text: chanceText,
  },
  per_token: {
    name: "Probability per token",
    shortName: "Per token",
    axisTitle: "Probability per token, log scale",
    help: "The geometric mean over its likeliest form’s tokens, so that length does not count against it.",
    of: (answer) => answer.per_token_logprob,
    text: (value) => (value === null ? "none" : chanceText(value)),
  },
  pmi: {
    name: "Domain-conditional PMI",
    shortName: "PMI",
    axisTitle: "Domain-conditional PMI, bits",
    help: "How much likelier it is after the prompt than after the premise alone, at one bit for each doubling.",
    of: (answer) => answer.pmi_bits,
    text: (value) => (value === null ? "none" : (value > 0 ? "+" : "") + signed(value, 1)),
  },
};

/** Those that the conditions have values for. A blank has no premise, and a causal model's has only shares. */
export function measuresOf(conditions: Pick<AnswersCondition, "blank" | "within">[]): MeasureName[] {
  if (conditions.some(({ blank }) => blank === "causal")) return ["probability"];
  if (conditions.some(({ blank }) => blank)) return ["probability", "per_token"];
  return ["probability", ...(conditions.some(({ within }) => within) ? ["within" as const] : []), "per_token", "pmi"];
}

/** In a blank, a probability is of something else. */
export function termFor(measure: MeasureName, blank: AnswersCondition["blank"]): { name: string; help: string } {
  const { name, help } = answerMeasures[measure];
  if (measure !== "probability" || !blank) return { name, help };
  return blank === "masked"
    ? { name, help: "The chance of its tokens in the blank, from left to right, given that it has so many." }
    : { name: "Share", help: "The probability of the whole text with it, as a part of that with any candidate." };
}
