import { fields } from "../api/generated/fields";
import { withoutUnusedChatText, withoutUnusedValues } from "../parts/form/prompts";
import type { AnswersRequest } from "../api/types";
import { defaultsOf } from "../api/fields";

export const answersFields = fields.AnswersRequest;

export function defaultAnswersRequest(): AnswersRequest {
  return { ...defaultsOf(answersFields), prompt: [""] } as AnswersRequest;
}

/** The form has a candidate for every line, even a blank one. Spaces alone are a candidate only if they are exact. */
export function requestOfForm(form: AnswersRequest): AnswersRequest {
  const answer = form.answer.filter((line) => (form.exact ? line : line.trim()) !== "");
  return withoutUnusedValues(withoutUnusedChatText({ ...form, answer }));
}

/** Also takes the spaces around the article, since the forms bring their own. */
export function withoutLastArticle(text: string): string {
  return text.replace(/(?:(?<! ) +|(?<!\S))(?:a|an|An)\s*$/, "");
}
