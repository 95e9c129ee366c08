import type { Answer } from "../../api/types";
import { signed } from "../../parts/layout/numbers";
import { chanceText } from "./number-text";

export type MeasureName = keyof Answer["ranks"];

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
