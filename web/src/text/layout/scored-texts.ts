import type { ScoreCondition } from "../../api/types";

/** The conditions of each text, one for each model. */
export function scoredTexts(conditions: ScoreCondition[]): ScoreCondition[][] {
  const texts: ScoreCondition[][] = [];
  const latest = new Map<string, ScoreCondition[]>();
  for (const condition of conditions) {
    // A row's context can differ by model, since only one without chat gets a space after it.
    const key = JSON.stringify(condition.source_row ?? [condition.values, condition.context, condition.prompt]);
    const text = latest.get(key);
    const isRepeat = text?.some(
      ({ model }) => model.id === condition.model.id && model.revision === condition.model.revision,
    );
    if (text && (condition.comparison || !isRepeat)) {
      text.push(condition);
    } else {
      const next = [condition];
      latest.set(key, next);
      texts.push(next);
    }
  }
  return texts;
}
