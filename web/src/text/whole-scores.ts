import type { ScoreDocument } from "../api/types";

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
