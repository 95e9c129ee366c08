import type { WordScore } from "../../../api/types";
import type { AlignedWord } from "./align-words";
import { bitsOf } from "./row-figures";
import type { Row } from "./rows";

export interface PlottedWord extends AlignedWord {
  /** Under each model. */
  bits: (number | null)[];
}

/** Words that share a token are one, so models can disagree on them. One that joins a word has no value for its parts. */
export function wordSeries({ conditions }: Row, corrected: boolean): PlottedWord[] {
  const finest = conditions.reduce<WordScore[]>((most, { words }) => (words.length > most.length ? words : most), []);
  const region = conditions[0]?.region;
  const byStart = conditions.map(({ words }) => new Map(words.map((word) => [word.start, word])));
  return finest.map(({ text, start, end }) => ({
    text,
    inRegion: !!region && start < region.end && end > region.start,
    bits: byStart.map((words) => {
      const word = words.get(start);
      return word?.end === end ? bitsOf(corrected ? word.boundary_logprob : word.logprob) : null;
    }),
  }));
}
