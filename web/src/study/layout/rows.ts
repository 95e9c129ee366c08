// Labelled lines on one horizontal axis, with their figures at the right. Cells, differences and items are all drawn so.
import type { Font, Measure } from "../../parts/layout/type";
import type { Interval, Notation } from "./figures";
import { linearScale, type Range, type Scale } from "./scale";

export interface Line extends Interval {
  mark: string;
  /** For screen readers. */
  name: string;
  points: { series: number | null; value: number }[];
  /** A grey dot for each item. */
  dots: number[];
  figure: string;
}

export interface Group {
  label: string;
  /** Follows the label, in grey. */
  note?: string;
  isBold?: boolean;
  lines: Line[];
}

export interface Rows {
  title: string;
  groups: Group[];
  range: Range;
  notation: Notation;
  /** The value that means no preference, if there is one. */
  origin: number | null;
}

export interface Columns {
  label: number;
  plot: number;
  figure: number;
  /** Where the width is short, labels stand above their lines and have no column. */
  isStacked?: boolean;
}

export const rowFont: Font = { size: 13, weight: 400 };
export const boldRowFont: Font = { size: 13, weight: 600 };
/** Beyond this many lines a picture is of no use, and the table has the rest. */
export const mostLines = 300;

const gap = 12;
/** Leaves room for half of a tick's label at each end of the axis. */
const inset = 22;
const narrowestPlot = 160;
const longestLabel = 90;

/** A label can be a whole prompt, which the inspector has in full. */
export function shortened(label: string, most = longestLabel): string {
  const letters = Array.from(label.slice(0, 2 * most + 2));
  if (letters.length <= most) return label;
  // Long prompts often differ only in their last words.
  const tail = Array.from(label.slice(-most)).slice(-Math.floor(most / 3));
  return `${letters
    .slice(0, most - tail.length)
    .join("")
    .trimEnd()}…${tail.join("").trimStart()}`;
}

/** Shared by all the rows of a picture, so that their axes line up. A label that lacks room wraps. */
export function columnsFor(groups: Group[], width: number, measure: Measure, labelShare = 0.38): Columns {
  const widest = (texts: string[]) => Math.ceil(Math.max(0, ...texts.map((text) => measure(text, boldRowFont))));
  const labels = groups.map(({ label, note }) => (note ? `${label} · ${note}` : label));
  // Tabular digits are all as wide as a zero.
  const figures = groups.flatMap(({ lines }) => lines.map(({ figure }) => figure.replace(/\d/g, "0")));
  const label = Math.min(widest(labels) + gap, Math.floor(labelShare * width));
  const figure = widest(figures) && widest(figures) + gap;
  if (figure && width - label - figure < narrowestPlot)
    return { label: 0, figure, plot: width - figure, isStacked: true };
  return { label, figure, plot: width - label - figure };
}

export function scaleOf({ range, notation }: Rows, { plot }: Columns): Scale {
  return linearScale(range, [inset, plot - inset], plot < 300 ? 44 : 64, notation);
}

/** The first groups, with no more than `mostLines` lines in all. */
export function firstGroups(groups: Group[]): Group[] {
  let lines = 0;
  return groups.filter((group) => (lines += group.lines.length) <= mostLines);
}

export const countLines = (groups: Group[]) => groups.reduce((sum, { lines }) => sum + lines.length, 0);
