import { fields } from "./generated/fields";
import type { ScoreRequest } from "./types";

export const scoreFields = fields.ScoreRequest;

const optionNames = [
  "model",
  "context",
  "prompt_token_ids",
  "start",
  "special",
  "window",
  "stride",
  "pll",
  "neighbours",
  "words",
  "top",
] as const;

/** What the scores depend on, besides the text. */
export type ScoreOptions = Required<Pick<ScoreRequest, (typeof optionNames)[number]>>;

export function defaultScoreOptions(): ScoreOptions {
  const defaults = optionNames.map((name): [string, unknown] => [name, structuredClone(scoreFields[name].default)]);
  return Object.fromEntries(defaults) as ScoreOptions;
}
