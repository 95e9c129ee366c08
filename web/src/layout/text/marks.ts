import { isByRank, levelBounds, levelOf, pieceValue, type Colouring } from "./measures";
import { pieceRankAbove } from "./pieces";
import type { Scores } from "./scores";

/** `first` and `second` are the sides of the diverging scale: the model that finds a word likelier. */
export type Shade = `${"level" | "first" | "second"}-${number}` | "unranked";

export interface Mark {
  from: number;
  to: number;
  shade: Shade;
  stale: boolean;
}

/** The space before a word is left bare, so that neighbouring words read as separate marks. */
export function drawnStart(text: string, from: number): number {
  return from + (/^ \S/.test(text) ? 1 : 0);
}

/** What is coloured in a stretch of the text. */
export function marksBetween(scores: Scores, colouring: Colouring, start: number, end: number): Mark[] {
  const bounds = levelBounds(colouring);
  const marks: Mark[] = [];
  if (colouring.scale === "difference") {
    for (const { from, to, value } of scores.differences.between(start, end)) {
      const level = levelOf(Math.abs(value.difference), bounds);
      const side = value.difference > 0 ? "first" : "second";
      if (level) marks.push({ from, to, shade: `${side}-${level}`, stale: to > scores.settledTo });
    }
  } else if (scores.models[0]) {
    const { pieces, freshTo } = scores.models[0];
    for (const { from, to, value } of pieces.between(start, end)) {
      const level = levelOf(pieceValue(value, colouring.scale), bounds);
      // With no colour, it would pass for one of the likeliest.
      const unranked = isByRank(colouring.scale) && pieceRankAbove(value) !== null;
      if (unranked) marks.push({ from, to, shade: "unranked", stale: to > freshTo });
      else if (level) marks.push({ from, to, shade: `level-${level}`, stale: to > freshTo });
    }
  }
  return marks;
}

export interface StripBar {
  bin: number;
  shade: Shade;
  /** Shares of the fullest bin. */
  bottom: number;
  height: number;
}

/** The whole text in `binCount` equal parts, each a stack of how much of it has each shade, the strongest lowest. */
export function stripBars(marks: Mark[], length: number, binCount: number): StripBar[] {
  const bins = Array.from({ length: binCount }, () => new Map<Shade, number>());
  for (const { from, to, shade } of marks) {
    const [start, end] = [(from * binCount) / length, (to * binCount) / length];
    for (let bin = Math.floor(start); bin < end; bin++) {
      bins[bin]?.set(shade, (bins[bin]?.get(shade) ?? 0) + Math.min(end, bin + 1) - Math.max(start, bin));
    }
  }
  const fullest = Math.max(...bins.map((shares) => [...shares.values()].reduce((sum, share) => sum + share, 0)));
  return bins.flatMap((shares, bin) => {
    let top = 0;
    return [...shares]
      .sort(([a], [b]) => b.localeCompare(a))
      .map(([shade, share]) => {
        const bottom = top;
        top += share / fullest;
        return { bin, shade, bottom, height: share / fullest };
      });
  });
}
