// All that is known of the text in the editor. Offsets here are the browser's.
import type { ChangeDesc, Text } from "@codemirror/state";
import type { ScoreCondition, WordDifference, WordScore } from "../../api/types";
import type { Offsets } from "../../parts/layout/offsets";
import { toPieces, type Piece } from "./pieces";
import { Spans, type Span } from "./spans";

/** How far back an edit changes scores. */
export type Reach = "word" | "paragraph" | "text";

export interface ModelScores {
  pieces: Spans<Piece>;
  words: Spans<WordScore>;
  /** Pieces that end after this are stale. */
  freshTo: number;
  /** From the last run that finished. */
  overview: Pick<
    ScoreCondition,
    | "model"
    | "prompt_token_ids"
    | "summary"
    | "method"
    | "window"
    | "stride"
    | "prompt_tokens"
    | "start_tokens"
    | "context"
    | "chat"
  > | null;
}

export interface Scores {
  models: ModelScores[];
  differences: Spans<WordDifference>;
  largest: Span<WordDifference>[];
  /** The critical words of a table's row, which cannot be edited. */
  region: { from: number; to: number } | null;
  /** Up to here words and differences are current too, so the server need not send anything again. */
  settledTo: number;
  reach: Reach;
}

export function noScores(modelCount: number): Scores {
  const model: ModelScores = { pieces: new Spans(), words: new Spans(), freshTo: 0, overview: null };
  return {
    models: Array.from({ length: modelCount }, () => model),
    differences: new Spans(),
    largest: [],
    region: null,
    settledTo: 0,
    reach: "text",
  };
}

export function staleFrom(scores: Scores, position: number): Scores {
  const models = scores.models.map((model) => ({ ...model, freshTo: Math.min(model.freshTo, position) }));
  return { ...scores, models, settledTo: Math.min(scores.settledTo, position) };
}

function previousWordStart(text: Text, edit: number): number {
  // The edited word, the space before it and the word before that, looked for a line at a time.
  const runs = [/\S/, /\s/, /\S/];
  let position = edit;
  let line = text.lineAt(position);
  for (const run of runs) {
    for (; position > 0; position--) {
      if (position < line.from) line = text.lineAt(position);
      if (!run.test(line.text[position - line.from - 1] ?? "\n")) break;
    }
  }
  return position;
}

/** Scores that end at or before the result are not changed by an edit at `edit`. */
export function unaffectedTo(text: Text, edit: number, reach: Reach): number {
  if (reach === "text") return 0;
  const wordStart = previousWordStart(text, edit);
  if (reach === "word") return wordStart;
  let line = text.lineAt(wordStart);
  while (line.number > 1 && text.line(line.number - 1).text !== "") line = text.line(line.number - 1);
  return line.from;
}

/** `text` is the edited text. Stale scores move with their words, so that colours do not blink at each key. */
export function afterEdit(scores: Scores, changes: ChangeDesc, text: Text): Scores {
  let edit = text.length;
  changes.iterChangedRanges((from) => (edit = Math.min(edit, from)));
  const moved: Scores = {
    ...scores,
    models: scores.models.map((model) => ({
      ...model,
      pieces: model.pieces.map(changes),
      words: model.words.map(changes),
    })),
    differences: scores.differences.map(changes),
    largest: scores.largest
      .map(({ from, to, value }) => ({ from: changes.mapPos(from, 1), to: changes.mapPos(to, -1), value }))
      .filter(({ from, to }) => from < to),
  };
  return staleFrom(moved, unaffectedTo(text, edit, scores.reach));
}

/** Takes in the next pieces of a run that is still going. */
export function withPieces(scores: Scores, index: number, pieces: Span<Piece>[]): Scores {
  const [model, last] = [scores.models[index], pieces.at(-1)];
  if (!model || !last) return scores;
  // A run may send again what a cancelled one had sent, so `freshTo` can lie beyond these pieces.
  const spliced = model.pieces.splice(Math.min(model.freshTo, last.to), last.to, pieces);
  const freshTo = Math.max(model.freshTo, last.to);
  return { ...scores, models: scores.models.with(index, { ...model, pieces: spliced, freshTo }) };
}

/** Takes in a finished run, which was asked to omit what ends at or before `scores.settledTo`. */
export function withConditions(
  scores: Scores,
  conditions: ScoreCondition[],
  offsets: Offsets,
  neighbours: number,
): Scores {
  const [from, to] = [scores.settledTo, offsets.text.length];
  const placed = <Value extends { start: number; end: number }>(values: Value[] = []) =>
    values.map((value) => ({ ...offsets.span(value), value }));
  const models = scores.models.map((model, index): ModelScores => {
    const condition = conditions[index];
    if (!condition) return model;
    const { prompt_token_ids, summary, method, window, stride, prompt_tokens, start_tokens, context, chat } = condition;
    return {
      pieces: model.pieces.splice(from, to, toPieces(condition.tokens, offsets)),
      words: model.words.splice(from, to, placed(condition.words)),
      freshTo: to,
      overview: {
        model: condition.model,
        prompt_token_ids,
        summary,
        method,
        window,
        stride,
        prompt_tokens,
        start_tokens,
        context,
        chat,
      },
    };
  });
  const comparison = conditions[1]?.comparison;
  const region = conditions[0]?.region;
  const maskedReach = neighbours > 0 ? "text" : "paragraph";
  return {
    models,
    differences: scores.differences.splice(from, to, placed(comparison?.words)),
    largest: placed(comparison?.largest),
    region: region ? offsets.span(region) : null,
    settledTo: to,
    reach: conditions.every(({ method }) => method === "causal") ? "word" : maskedReach,
  };
}
