import type { AnswersDocument, Study } from "../api/types";
import { membersOfItem } from "../study/layout/items";

/** As many as the program compares side by side. */
const mostConditions = 64;

/** Only the conditions of one item. Their ratios are to the first of them, as they would be in a run of their own. */
export function itemDocument(document: AnswersDocument, study: Study, item: number): AnswersDocument {
  const places = [...new Set(membersOfItem(study, item).map(({ condition }) => condition))].sort((a, b) => a - b);
  const own = places.slice(0, mostConditions).flatMap((place) => document.conditions[place] ?? []);
  if (!own.length) return { ...document, conditions: document.conditions.slice(0, 1) };
  const conditions = own.map((condition, place) => ({
    ...condition,
    answers: condition.answers.map((answer, index) => {
      const first = own[0]?.answers[index]?.logprob ?? null;
      const isKnown = place > 0 && first !== null && answer.logprob !== null;
      return { ...answer, log_ratio: isKnown ? (answer.logprob ?? 0) - first : null };
    }),
  }));
  return { ...document, conditions };
}
