import type { Text } from "@codemirror/state";
import type { WordDifference, WordScore } from "../../api/types";
import type { Piece } from "./pieces";
import type { Scores } from "./scores";
import type { Span } from "./spans";

/** What the inspector describes. */
export interface Focus {
  models: { piece: Span<Piece> | undefined; word: Span<WordScore> | undefined; stale: boolean }[];
  difference: Span<WordDifference> | undefined;
}

/** The unit that a caret points at: the one on its `side`, or the other if only that one is visible. */
export function focusedUnit(text: Text, caret: number, side: number): number {
  const [near, far] = side > 0 ? [caret, caret - 1] : [caret - 1, caret];
  const isVisible = (unit: number) => unit >= 0 && /\S/.test(text.sliceString(unit, unit + 1));
  return Math.max(0, Math.min(text.length - 1, isVisible(near) || !isVisible(far) ? near : far));
}

export function focusAt(scores: Scores, unit: number): Focus | null {
  const models = scores.models.map(({ pieces, words, freshTo }) => {
    const [piece, word] = [pieces.at(unit), words.at(unit)];
    const stale = !!piece && piece.to > freshTo;
    // Words come only at the end of a run, so until then an old one must not stand beside a fresh token.
    return { piece, word: word && (stale || word.to <= scores.settledTo) ? word : undefined, stale };
  });
  return models.some(({ piece }) => piece) ? { models, difference: scores.differences.at(unit) } : null;
}

/** The edit that puts `insert` in place of a piece, for tokenizers whose offsets hold the space before it and those whose do not. */
export function replacement(text: Text, { from, to }: { from: number; to: number }, insert: string) {
  const spaceIsOutside =
    text.sliceString(from, from + 1) !== " " && text.sliceString(Math.max(0, from - 1), from) === " ";
  if (spaceIsOutside) return { from: from - 1, to, insert };
  const startsLine = from === text.lineAt(from).from && /\S/.test(text.sliceString(from, from + 1));
  return { from, to, insert: startsLine ? insert.replace(/^ (?=\S)/, "") : insert };
}
