import type { AnswerForm, AnswersCondition } from "../api/types";
import { toContinue, toText, type Offers } from "../parts/links/offers";
import { startAfter } from "../parts/links/places";
import { blankMark } from "./request";

/** For a form of an answer, or any other text after the prompt. */
export function formOffers(
  condition: AnswersCondition,
  { text, token_ids }: Pick<AnswerForm, "text" | "token_ids">,
): Offers {
  if (condition.blank) {
    const start = startAfter({ ...condition, prompt: "", prompt_token_ids: [] });
    const filled = condition.prompt.replace(blankMark, () => text);
    return { model: condition.model, groups: [{ label: "Open in", offers: toText(start, filled, null) }] };
  }
  return {
    model: condition.model,
    groups: [
      { label: "After it", offers: toContinue(startAfter(condition, text, token_ids), "tree") },
      { label: "Open in", offers: toText(startAfter(condition), text, token_ids) },
    ],
  };
}
