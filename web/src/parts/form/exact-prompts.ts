// A prompt that came as token ids. The form holds its text, and the ids are sent for as long as that text stands.
import type { ChatSettings, TreeRequest } from "../../api/types";
import type { Place } from "../links/workspace-context";
import { chatTextsOf } from "./conversations";

export interface ExactPrompt {
  text: string;
  ids: number[];
  /** Those for which the ids mean this text. */
  models: string[];
}

type Prompted = Pick<TreeRequest, "prompt" | "model" | "vary"> & ChatSettings;

/** Null unless every prompt is still as it came. `first` is the place of the first among all of the form's. */
export function exactIds(exact: ExactPrompt[], form: Prompted, first = 0): number[][] | null {
  if (form.chat === "on" || (form.chat === "auto" && chatTextsOf(form).length)) return null;
  const ids = form.prompt.map((prompt, index) => {
    const fits = (each?: ExactPrompt) => each?.text === prompt && form.model.every((id) => each.models.includes(id));
    const isFilled = Object.entries(form.vary).some(([name, values]) => values.length && prompt.includes(`<${name}>`));
    // Two tokenizations can spell one text, so its own place comes first.
    return isFilled ? undefined : [exact[first + index], ...exact].find(fits)?.ids;
  });
  return ids.every((each) => each !== undefined) ? ids : null;
}

export function withExactIds<Form extends Prompted>(form: Form, exact: ExactPrompt[]): Form {
  const ids = exactIds(exact, form);
  return ids ? { ...form, prompt: [], prompt_token_ids: ids } : form;
}

/** Reads the texts of a recorded request's ids from the conditions that it made. */
export function exactPromptsOf(
  request: Pick<TreeRequest, "prompt_token_ids" | "model">,
  conditions: { prompt: string; prompt_token_ids: number[] | null }[],
): ExactPrompt[] {
  return request.prompt_token_ids.map((ids) => ({
    ids,
    models: request.model,
    text: conditions.find((each) => String(each.prompt_token_ids) === String(ids))?.prompt ?? ids.join(" "),
  }));
}

/** Text that was spelled from tokens may name special ones, which must stay special once it is edited. */
export function mayNameSpecialTokens(text: string): boolean {
  return /<[^<>\s]+>|\[\/?[A-Z_]+\]/.test(text);
}

export function exactPromptsAt({ model, tokenIds, text }: Place): ExactPrompt[] {
  return tokenIds?.length ? [{ text, ids: tokenIds, models: [model] }] : [];
}

/** The text already has any chat template in it. */
export function settingsAt({ model, tokenIds, text }: Place) {
  return { model: [model], chat: "off" as const, special: !!tokenIds && mayNameSpecialTokens(text) };
}
