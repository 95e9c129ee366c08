import type { ScoreCondition } from "../api/types";
import { shortModelName } from "../views/conditions";

/** The conditions of each text, one for each model. */
export function scoredTexts(conditions: ScoreCondition[]): ScoreCondition[][] {
  const texts: ScoreCondition[][] = [];
  const latest = new Map<string, ScoreCondition[]>();
  for (const condition of conditions) {
    const key = JSON.stringify([condition.source_row, condition.values, condition.context, condition.prompt]);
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

/** The ways to colour a text: by the first model's difference from another, or by one model. */
export function readingsOf(text: ScoreCondition[]): { name: string; conditions: ScoreCondition[] }[] {
  const pairs = text.flatMap((other) => (text[0] && other.comparison ? [[text[0], other]] : []));
  return [...pairs, ...text.map((condition) => [condition])].map((conditions) => ({
    name: conditions.map(({ model }) => shortModelName(model.id)).join(" against "),
    conditions,
  }));
}
