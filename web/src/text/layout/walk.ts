// Where the keys lead from the token that is inspected.
import { flaggedBetween } from "./marks";
import type { Colouring } from "./measures";
import type { Scores } from "./scores";

export interface Stretch {
  from: number;
  to: number;
}

export interface Step {
  unit: number;
  direction: 1 | -1;
  /** Of the text. */
  length: number;
}

/** The nearest beyond all of `here`. It looks ever further, so a step in a book costs no more than its length. */
function nearest(
  between: (from: number, to: number) => Stretch[],
  here: (Stretch | undefined)[],
  { unit, direction, length }: Step,
): Stretch | undefined {
  const start = Math.min(...here.map((stretch) => stretch?.from ?? unit));
  const end = Math.max(...here.map((stretch) => stretch?.to ?? unit));
  for (let reach = 256; ; reach *= 4) {
    const found =
      direction > 0
        ? between(end, end + reach).find(({ from }) => from >= end)
        : between(Math.max(0, start - reach), start).findLast(({ to }) => to <= start);
    if (found || reach > length) return found;
  }
}

export function nextPiece({ models: [model] }: Scores, step: Step): Stretch | undefined {
  return model && nearest((from, to) => model.pieces.between(from, to), [model.pieces.at(step.unit)], step);
}

/** A word is one stop, however many of its tokens are marked. */
export function nextFlagged(scores: Scores, colouring: Colouring, step: Step): Stretch | undefined {
  const [model] = scores.models;
  const here = [model?.pieces.at(step.unit), model?.words.at(step.unit)];
  return nearest((from, to) => flaggedBetween(scores, colouring, from, to), here, step);
}
