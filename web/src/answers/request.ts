import { fields } from "../api/generated/fields";
import { withoutUnusedChatText, withoutUnusedValues } from "../parts/form/prompts";
import type { AnswersRequest } from "../api/types";
import { tableFills } from "../parts/form/value-table";
import { defaultsOf } from "../api/fields";

export const answersFields = fields.AnswersRequest;

export function defaultAnswersRequest(): AnswersRequest {
  return { ...defaultsOf(answersFields), prompt: [""] } as AnswersRequest;
}

export const blankMark = "<BLANK>";

/** With values of its own it is a placeholder like any other. */
export function hasBlank({ prompt, vary, vary_table }: AnswersRequest): boolean {
  return prompt.some((text) => text.includes(blankMark)) && !vary.BLANK?.length && !tableFills(vary_table, "BLANK");
}

/** The fields of what is found after the probabilities, which a change of them leaves as they are. */
export const furtherNames = [
  "within",
  "paths",
  "temperature",
  "top_k",
  "top_p",
  "min_p",
  "seed",
  "why",
  "masked_model",
] as const;

/** The form has a candidate for every line, even a blank one. Spaces alone are a candidate only if they are exact. */
export function requestOfForm(form: AnswersRequest): AnswersRequest {
  const answer = form.answer.filter((line) => (form.exact ? line : line.trim()) !== "");
  return withoutUnusedValues(withoutUnusedChatText({ ...form, answer }));
}

/** Also takes the spaces around the article, since the forms bring their own. */
export function withoutLastArticle(text: string): string {
  return text.replace(/(?:(?<! ) +|(?<!\S))(?:a|an|An)\s*$/, "");
}
