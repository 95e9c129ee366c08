import type { AnswerForm, AnswersCondition } from "../api/types";
import { toContinue, toText, type Offers } from "../parts/links/offers";
import { startAfter } from "../parts/links/places";

export function formOffers(condition: AnswersCondition, { text, token_ids }: AnswerForm): Offers {
  return {
    model: condition.model,
    groups: [
      { label: "After it", offers: toContinue(startAfter(condition, text, token_ids), "tree") },
      { label: "Open in", offers: toText(startAfter(condition), text, token_ids) },
    ],
  };
}
