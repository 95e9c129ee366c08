import { fields } from "../api/generated/fields";
import type { ScoreRequest } from "../api/types";
import { defaultsOf } from "../api/fields";

export const scoreFields = fields.ScoreRequest;

const proofNames = ["proofread", "masked_model", "dictionary", "caution"] as const;

const optionNames = [
  "model",
  "context",
  "no_space",
  "prompt_token_ids",
  "start",
  "chat",
  "system",
  "messages",
  "prefill",
  "reasoning",
  "special",
  "window",
  "stride",
  "pll",
  "neighbours",
  "words",
  "top",
  "engine",
  "device",
  ...proofNames,
] as const;

/** What the scores depend on, besides the text. */
export type ScoreOptions = Required<Pick<ScoreRequest, (typeof optionNames)[number]>>;

export function defaultScoreOptions(): ScoreOptions {
  return defaultsOf(scoreFields, optionNames) as ScoreOptions;
}

/**
 * The form keeps its chat texts while chat is off, or while the context is ids, to which nothing can be added. So it is
 * with the options of proofreading.
 */
export function sentOptions(form: ScoreOptions): ScoreOptions {
  const options = form.proofread ? form : { ...form, ...defaultsOf(scoreFields, proofNames) };
  const usesChat = options.chat !== "off" && options.prompt_token_ids.length === 0;
  return usesChat ? options : { ...options, chat: "off", system: "", messages: [], prefill: "" };
}
