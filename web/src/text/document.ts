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

/** Puts back what a run was asked to omit, from the run before it. Null if that one cannot supply it. */
export function wholeScores(latest: ScoreDocument, earlier: ScoreDocument | null): ScoreDocument | null {
  const omitted = latest.request.omit_before;
  if (!omitted) return latest;
  const before = <Item extends { end: number }>(items: Item[] = []) => items.filter(({ end }) => end <= omitted);
  const conditions = latest.conditions.map((condition, index) => {
    const known = earlier?.conditions[index];
    const tokens = before(known?.tokens);
    if (!known || tokens.length !== condition.omitted_tokens) return null;
    const { comparison } = condition;
    return {
      ...condition,
      omitted_tokens: 0,
      tokens: tokens.concat(condition.tokens),
      words: before(known.words).concat(condition.words),
      comparison: comparison && { ...comparison, words: before(known.comparison?.words).concat(comparison.words) },
    };
  });
  if (!conditions.every((condition) => condition !== null)) return null;
  return { ...latest, request: { ...latest.request, omit_before: 0 }, conditions };
}
