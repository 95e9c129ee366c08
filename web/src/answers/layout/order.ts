// Which answers are drawn, and in what order. An answer is known by its index, which is the same in every condition.
import type { Answer, AnswersCondition } from "../../api/types";
import { answerMeasures, type MeasureName } from "./measures";

export type Answered = Pick<AnswersCondition, "label" | "answers">;

export interface Order {
  /** `auto` is the chance within the next tokens if that is known, and else the probability. */
  rank: MeasureName | "auto";
  /** A spread is the ratio of an answer's highest probability to its lowest. */
  sort: "value" | "ratio" | "spread";
  /** The condition whose value or ratio is sorted, counted from 1. With 0, the highest value, or the second's ratio. */
  by: number;
}

export const defaultOrder: Order = { rank: "auto", sort: "value", by: 0 };

export const rankedMeasure = ({ rank }: Order) => answerMeasures[rank === "auto" ? "probability" : rank];

export function possibleRank(rank: Order["rank"], known: MeasureName[]): MeasureName {
  const wanted = rank === "auto" ? "within" : rank;
  return known.includes(wanted) ? wanted : "probability";
}

/** The conditions with their ratios and spreads taken of the chances within the next tokens. */
export function comparedWithin(conditions: Answered[]): Answered[] {
  const { of } = answerMeasures.within;
  return conditions.map(({ label, answers }, place) => ({
    label,
    answers: answers.map((answer, index) => {
      const [logprob, first] = [of(answer), of(conditions[0]?.answers[index] ?? answer)];
      return {
        ...answer,
        logprob,
        log_ratio: place > 0 && logprob !== null && first !== null ? logprob - first : null,
      };
    }),
  }));
}

/** An order outlives its run, and may name a condition that the next one lacks. */
export function possibleOrder(order: Order, conditionCount: number): Order {
  if (conditionCount < 2) return { ...defaultOrder, rank: order.rank };
  if (order.sort === "spread") return { ...order, sort: conditionCount > 2 ? "spread" : "value", by: 0 };
  const by = order.by <= conditionCount ? order.by : 0;
  return { ...order, by: order.sort === "ratio" ? Math.max(2, by) : by };
}

/** The index of the condition whose ratio to the first is drawn. */
export function comparedCondition(order: Order): number {
  return Math.max(1, order.by - 1);
}

/** The logarithm of an answer's spread, which is null if a probability is 0, and the condition that favours it. */
export function spreadOf(conditions: Answered[], answer: number): { logRatio: number | null; favoured: number } {
  const logprobs = conditions.map(({ answers }) => answers[answer]?.logprob ?? -Infinity);
  const [highest, lowest] = [Math.max(...logprobs), Math.min(...logprobs)];
  return { logRatio: lowest === -Infinity ? null : highest - lowest, favoured: logprobs.indexOf(highest) };
}

function sortKeys(conditions: Answered[], order: Order): number[] {
  const byRatio = order.sort === "ratio";
  const valueOf = byRatio ? (answer: Answer) => answer.log_ratio : rankedMeasure(order).of;
  const only = byRatio ? comparedCondition(order) : order.by - 1;
  const keys = (conditions[0]?.answers ?? []).map(() => -Infinity);
  if (order.sort === "spread") return keys.map((_, answer) => spreadOf(conditions, answer).logRatio ?? -Infinity);
  for (const { answers } of conditions.filter((_, index) => only < 0 || index === only)) {
    answers.forEach((answer, index) => (keys[index] = Math.max(keys[index] ?? 0, valueOf(answer) ?? -Infinity)));
  }
  return keys;
}

/** Highest first. Answers with no value come last, and ties stay in the order given. */
export function sortAnswers(conditions: Answered[], order: Order): number[] {
  const keys = sortKeys(conditions, order);
  return [...keys.keys()].sort((one, other) => (keys[other] ?? 0) - (keys[one] ?? 0) || one - other);
}

/** Looks in every form, so that `physician` finds the `doctor` that it counts for. */
export function matchesSearch({ text, forms }: Answer, search: string): boolean {
  const wanted = search.toLowerCase();
  return text.toLowerCase().includes(wanted) || forms.some((form) => form.text.toLowerCase().includes(wanted));
}

/** The answers above and below those that are left out. */
export interface Excerpt {
  head: number[];
  leftOut: number;
  tail: number[];
}

export function excerptOf(sorted: number[], most: number, keepsBothEnds: boolean): Excerpt {
  // The line that counts a single answer would take that answer's room.
  if (sorted.length <= most + 1) return { head: sorted, leftOut: 0, tail: [] };
  const tailLength = keepsBothEnds ? Math.floor(most / 2) : 0;
  return {
    head: sorted.slice(0, most - tailLength),
    leftOut: sorted.length - most,
    tail: sorted.slice(sorted.length - tailLength),
  };
}
