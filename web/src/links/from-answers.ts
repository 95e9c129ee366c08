import type { AnswerForm, AnswersCondition } from "../api/types";
import { toContinue, toText, type Offers } from "./offers";
import { startAfter } from "./places";

export function formOffers(condition: AnswersCondition, { text, token_ids }: AnswerForm): Offers {
  return {
    model: condition.model,
    groups: [
      { label: "After it", offers: toContinue(startAfter(condition, text, token_ids), "tree") },
      { label: "Open in", offers: toText(startAfter(condition), text, token_ids) },
    ],
  };
}
