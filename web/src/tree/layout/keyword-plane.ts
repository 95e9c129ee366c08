// Keywords on the plane of meanings: their colours, and their places in the legend.
import type { Keyword } from "../../api/types";
import { fonts, type Measure } from "../../parts/layout/type";

/** As much as sRGB can show of nearly every hue, at both themes' lightness. */
const mostChroma = 0.095;
export const labelHeight = 18;
const labelPadding = 3;

/** A point of OKLab's plane at one lightness, so that text has the same contrast on every keyword. */
export function keywordColour({ x, y }: Pick<Keyword, "x" | "y">): string {
  // The square is mapped onto a disc, since its corners would be out of gamut.
  const [a, b] = [x * Math.sqrt(1 - (y * y) / 2), y * Math.sqrt(1 - (x * x) / 2)];
  return `oklab(var(--keyword-lightness) ${(mostChroma * a).toFixed(4)} ${(mostChroma * b).toFixed(4)})`;
}

export interface KeywordLabel {
  index: number;
  keyword: Keyword;
  left: number;
  top: number;
  width: number;
}

/** Nearest first. */
const nudges = [0, -1, 1, -2, 2, -3, 3]
  .flatMap((across) => [0, -1, 1, -2, 2, -3, 3].map((down) => ({ x: 12 * across, y: (down * (labelHeight + 2)) / 2 })))
  .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));

/** Spreads the values from 0 to 1, since one text's keywords often keep to a part of the plane. */
function spreadOver(values: number[]): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // Close neighbours must not end up in opposite corners.
  const span = Math.max(most - least, 0.8);
  return (value) => Math.min(1, Math.max(0, 0.5 + (value - (least + most) / 2) / span));
}

/** The commonest keywords choose first. One with no free place near its own is left out. */
export function placeKeywords(keywords: Keyword[], size: { width: number; height: number }, measure: Measure) {
  const uses = ({ counts }: Keyword) => counts.reduce((sum, count) => sum + count, 0);
  const [across, up] = [spreadOver(keywords.map(({ x }) => x)), spreadOver(keywords.map(({ y }) => y))];
  const labels: KeywordLabel[] = [];
  for (const [index, keyword] of [...keywords.entries()].sort(([, a], [, b]) => uses(b) - uses(a))) {
    const width = Math.ceil(measure(keyword.text, fonts.note)) + 2 * labelPadding;
    const [roomAcross, roomDown] = [size.width - width, size.height - labelHeight];
    const isFree = ({ left, top }: { left: number; top: number }) =>
      Math.min(left, top, roomAcross - left, roomDown - top) >= 0 &&
      labels.every(
        (other) =>
          Math.abs(other.top - top) > labelHeight ||
          other.left > left + width + 1 ||
          left > other.left + other.width + 1,
      );
    const place = nudges
      .map(({ x, y }) => ({ left: roomAcross * across(keyword.x) + x, top: roomDown * (1 - up(keyword.y)) + y }))
      .find(isFree);
    if (place) labels.push({ index, keyword, width, ...place });
  }
  return labels;
}
