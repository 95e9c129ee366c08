// A document of scores, as the one text and two models that the editor can hold.
import { recorded } from "../../api/recorded";
import { defaultScoreOptions, type ScoreOptions } from "../../api/score-request";
import type { ScoreDocument } from "../../api/types";
import { counted } from "../../layout/numbers";
import { mostModels } from "./text-fragment";

/** A text that came as token ids, which are sent until it is edited. */
export interface GivenText {
  text: string;
  ids: number[];
}

export interface Excerpt {
  text: string;
  options: ScoreOptions;
  given: GivenText | null;
  /** With only the conditions of this text. */
  document: ScoreDocument;
}

/** Each text is scored by each model in turn. */
export function textLabels({ request, conditions }: ScoreDocument): string[] {
  return conditions.filter((_, index) => index % request.model.length === 0).map(({ prompt }) => prompt.slice(0, 60));
}

export function excerptOf(document: ScoreDocument, index: number): Excerpt {
  const { request } = document;
  const model = request.model.slice(0, mostModels);
  const conditions = document.conditions.slice(index * request.model.length).slice(0, model.length);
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
  const texts = textLabels(document).length;
  return [
    texts > 1 &&
      `It has ${counted(texts, "text")}, shown one at a time; editing or running one makes a new run of it alone.`,
    request.model.length > mostModels && `Only the first two of its ${request.model.length} models are shown.`,
    conditions.some(({ region }) => region) && "Its regions are not shown.",
    conditions.some(({ suggestions }) => suggestions?.length) && "Its recorded suggestions are not shown.",
  ].flatMap((text) => text || []);
}
