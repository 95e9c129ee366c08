import { isByRank, levelBounds, levelOf, pieceValue, type Colouring } from "./measures";
import { pieceRankAbove } from "./pieces";
import { percentAlong, rampOf } from "./ramp";
import type { Scores } from "./scores";

/** `first` and `second` are the sides of the diverging scale: the model that finds a word likelier. */
export type Side = "level" | "first" | "second";

/** One of three levels, or a percentage of the way along a ramp. */
export type Shade = `${Side}-${number}` | `ramp-${Side}-${number}` | "unranked";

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
  const ramp = rampOf(colouring);
  function shadeOf(side: Side, value: number | null): Shade | null {
    const step = ramp ? percentAlong(ramp, value) : levelOf(value, bounds);
    if (!step) return null;
    return ramp ? `ramp-${side}-${step}` : `${side}-${step}`;
  }
  const marks: Mark[] = [];
  if (colouring.scale === "difference") {
    for (const { from, to, value } of scores.differences.between(start, end)) {
      const shade = shadeOf(value.difference > 0 ? "first" : "second", Math.abs(value.difference));
      if (shade) marks.push({ from, to, shade, stale: to > scores.settledTo });
    }
  } else if (scores.models[0]) {
    const { pieces, freshTo } = scores.models[0];
    for (const { from, to, value } of pieces.between(start, end)) {
      // With no colour, it would pass for one of the likeliest.
      const unranked = isByRank(colouring.scale) && pieceRankAbove(value) !== null;
      const shade = unranked ? "unranked" : shadeOf("level", pieceValue(value, colouring.scale));
      if (shade) marks.push({ from, to, shade, stale: to > freshTo });
    }
  }
  return marks;
}

/** What is above the threshold. A ramp colours nearly everything, and so singles nothing out. */
export function flaggedBetween(scores: Scores, colouring: Colouring, start: number, end: number): Mark[] {
  return marksBetween(scores, { ...colouring, continuous: false }, start, end);
}

const byStrength = new Intl.Collator("en", { numeric: true });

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
      .sort(([a], [b]) => byStrength.compare(b, a))
      .map(([shade, share]) => {
        const bottom = top;
        top += share / fullest;
        return { bin, shade, bottom, height: share / fullest };
      });
  });
}
