// A document of one text's scores, with the two models that the editor can hold.
import { recorded } from "../api/fields";
import { defaultScoreOptions, type ScoreOptions } from "./request";
import type { ScoreDocument } from "../api/types";
import { mostModels } from "./address";

/** A text that came as token ids, which are sent until it is edited. */
export interface GivenText {
  text: string;
  ids: number[];
}

export interface Excerpt {
  text: string;
  options: ScoreOptions;
  given: GivenText | null;
  /** With only the conditions of those models. */
  document: ScoreDocument;
}

export function excerptOf(document: ScoreDocument): Excerpt {
  const { request } = document;
  const model = request.model.slice(0, mostModels);
  const conditions = document.conditions.slice(0, model.length);
  const { prompt: text = "", context = "" } = conditions[0] ?? {};
  const ids = request.prompt_token_ids;
  const read = request.text.length ? ids.length : (request.context_tokens ?? 1);
  const before = { prompt_token_ids: ids.slice(0, read), context: ids.length ? "" : context };
  return {
    text,
    options: { ...recorded(request, defaultScoreOptions()), model, ...before },
    given: ids.length > read ? { text, ids: ids.slice(read) } : null,
    document: { ...document, conditions },
  };
}

/** With any of these, an edit is saved as a new run, since it would lose them. */
export function limitsOf(document: ScoreDocument): string[] {
  const { request, conditions } = document;
  return [
    request.model.length > mostModels && `Only the first two of its ${request.model.length} models are shown.`,
    conditions.some(({ suggestions }) => suggestions?.length) && "Its recorded suggestions are not shown.",
  ].flatMap((text) => text || []);
}
