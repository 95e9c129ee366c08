// The texts that a model read, cut where a word's or a sentence's influence begins or ends.
import type { AnswersCondition, AnswersDocument, Influence } from "../api/types";
import { chatOf, lastRolesOf } from "../parts/form/conversations";
import { Offsets } from "../parts/layout/offsets";

export interface Stretch {
  text: string;
  word?: Influence;
  sentence?: Influence;
}

export interface ReadText extends Pick<Influence, "part" | "turn"> {
  /** Empty outside a chat. */
  role: string;
  text: string;
}

/** In the order in which the model reads them. */
export function readTexts(condition: AnswersCondition, request: AnswersDocument["request"]): ReadText[] {
  if (!condition.chat) return [{ part: "prompt", role: "", text: condition.prompt }];
  const { system, messages, prefill } = chatOf(condition, request);
  const [asking, replying] = lastRolesOf(condition);
  const texts: ReadText[] = [
    { part: "system", role: "system", text: system },
    ...messages.map(({ role, content }, turn) => ({ part: "messages" as const, turn, role, text: content })),
    { part: "prompt", role: asking, text: condition.prompt },
    { part: "prefill", role: replying, text: prefill },
  ];
  return texts.filter(({ text }) => text);
}

export const isIn = (influence: Influence, { part, turn }: ReadText) =>
  influence.part === part && influence.turn === turn;

export function stretchesOf(read: ReadText, influences: Influence[]): Stretch[] {
  const offsets = new Offsets(read.text);
  const spans = influences.filter((each) => isIn(each, read)).map((each) => ({ each, ...offsets.span(each) }));
  const cuts = [...new Set([0, read.text.length, ...spans.flatMap(({ from, to }) => [from, to])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const around = spans.filter(({ from, to }) => from <= start && end <= to).map(({ each }) => each);
    return {
      text: read.text.slice(start, end),
      word: around.find(({ is_sentence }) => !is_sentence),
      sentence: around.find(({ is_sentence }) => is_sentence),
    };
  });
}

/** The text before it, its own, and the text after it. */
export function splitAt({ text }: ReadText, influence: Influence): [string, string, string] {
  const { from, to } = new Offsets(text).span(influence);
  return [text.slice(0, from), text.slice(from, to), text.slice(to)];
}

/** The effects at which the three shades begin. They follow the largest, unless all are small. */
export function shadeSteps(influences: Influence[]): number[] {
  const largest = influences.reduce((most, { effect_bits }) => Math.max(most, Math.abs(effect_bits)), 1);
  return [0.1, 0.3, 0.6].map((part) => Number((part * largest).toPrecision(1)));
}

/** From 0 for none to 3. */
export const shadeOf = ({ effect_bits }: Influence, steps: number[]) =>
  steps.filter((step) => Math.abs(effect_bits) >= step).length;

/** The chosen answer if it is explained, and else the first in this order that is. */
export function explainedAnswer(conditions: AnswersCondition[], chosen: number | null, order: number[]): number | null {
  const explained = new Set(conditions.flatMap(({ influences }) => influences?.map(({ answer }) => answer) ?? []));
  return [chosen ?? -1, ...order].find((answer) => explained.has(answer)) ?? null;
}
