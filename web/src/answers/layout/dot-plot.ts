// From left to right: the answers, their dots on an axis, their values as numbers, and their ratios.
import type { Answer } from "../../api/types";
import { proseGlyphs, type Glyph } from "../../parts/layout/glyphs";
import { fonts, glyphsWidth, type Font, type Measure } from "../../parts/layout/type";
import { bitsAxis, probabilityAxis, ratioAxis, spreadAxis, type Axis, type Span } from "./axis";
import { chanceNotation, ratioText } from "./number-text";
import { comparedCondition, rankedMeasure, spreadOf, type Answered, type Excerpt, type Order } from "./order";
import { rowLabel, wrapLabel } from "./labels";

export const answerFont: Font = { size: 14, weight: 400 };
/** Many dots need more room to part. */
export const rowHeightFor = (conditionCount: number) => (conditionCount > 3 ? 28 : 22);
export const lineHeight = 18;
export const gapHeight = 30;

const margin = 8;
/** Half of a tick's label hangs over each end of the axis. */
const axisMargin = 28;
const valueWidth = 66;
/** The numbers are dropped if they would leave the axis less than this share of the width. */
const leastAxisShare = 0.25;
/** In less, as in one column of a paper, ratios are numbers without bars. */
const narrowestWithBars = 540;
const dotSize = 9;

export interface Dot {
  condition: number;
  x: number;
  /** From the middle of the row. */
  dy: number;
  /** Of an estimate. */
  interval?: Span;
}

export interface Row {
  answer: number;
  top: number;
  height: number;
  lines: Glyph[][];
  dots: Dot[];
  /** By condition. */
  values: string[];
  /** `favoured` is the condition in which the answer is likelier. */
  ratio: (Span & { text: string; favoured: number }) | null;
}

export interface DotPlot {
  width: number;
  height: number;
  labels: Span;
  axis: Axis & Span & { title: string };
  /** The right edge of each condition's numbers. Empty if they would crowd out the axis. */
  valueColumns: number[];
  /** Of `condition` to the first. The title is null if their labels are not short, plain words. */
  ratios: (Axis & Span & { condition: number; title: string | null; textRight: number; hasBars: boolean }) | null;
  rows: Row[];
  /** The line that stands for the answers that are left out. */
  gap: { top: number; count: number } | null;
}

interface Settings {
  order: Order;
  width: number;
  measure: Measure;
  /** In place of the measure's usual one. */
  axisTitle?: string;
}

/** Dots that would hide one another spread out across the row, as all with intervals do. */
function spreadApart(dots: Dot[], rowHeight: number): Dot[] {
  const clusters: Dot[][] = [];
  for (const dot of [...dots].sort((one, other) => one.x - other.x)) {
    const cluster = clusters.at(-1);
    if (cluster && (dot.interval ?? dot.x - (cluster.at(-1)?.x ?? 0) < 0.7 * dotSize)) cluster.push(dot);
    else clusters.push([dot]);
  }
  return clusters.flatMap((cluster) => {
    const step = Math.min(7, (rowHeight - dotSize - 1) / Math.max(1, cluster.length - 1));
    return cluster
      .sort((one, other) => one.condition - other.condition)
      .map((dot, place) => ({ ...dot, dy: step * (place - (cluster.length - 1) / 2) }));
  });
}

function ratioPanel(conditions: Answered[], shown: number[], { order, width, measure }: Settings): DotPlot["ratios"] {
  const condition = comparedCondition(order);
  const [first, compared] = [conditions[0], conditions[condition]];
  if (!first || !compared) return null;
  const textRight = width - margin;
  const hasBars = width >= narrowestWithBars;
  const span = hasBars
    ? { left: textRight - Math.min(260, Math.max(160, 0.21 * width)), right: textRight - valueWidth }
    : { left: textRight - 20, right: textRight - 20 };
  if (order.sort === "spread") {
    const spreads = shown.flatMap((index) => spreadOf(conditions, index).logRatio ?? []);
    return {
      ...spreadAxis(spreads, span),
      ...span,
      condition,
      title: hasBars ? "Highest over lowest" : "Spread",
      textRight,
      hasBars,
    };
  }
  const title = `Ratio, ${compared.label} to ${first.label}`;
  const canName =
    hasBars &&
    [first, compared].every(({ label }) => /^[\p{sc=Latin}\d.-]+$/u.test(label)) &&
    measure(title, fonts.note) <= span.right - span.left + 2 * axisMargin;
  const axis = ratioAxis(
    shown.flatMap((index) => compared.answers[index]?.log_ratio ?? []),
    span,
  );
  return { ...axis, ...span, condition, title: canName ? title : null, textRight, hasBars };
}

function ratioBar(ratios: NonNullable<DotPlot["ratios"]>, logRatio: number | null, favoured?: number): Row["ratio"] {
  const end = logRatio ?? 0;
  return {
    left: ratios.x(Math.min(0, end)),
    right: ratios.x(Math.max(0, end)),
    text: ratioText(logRatio),
    favoured: favoured ?? (end > 0 ? ratios.condition : 0),
  };
}

export function layOutDotPlot(
  conditions: Answered[],
  { head, leftOut, tail }: Excerpt,
  { order, width, measure, axisTitle }: Settings,
): DotPlot {
  const shown = [...head, ...tail].map((index) => {
    const answers = conditions.flatMap((condition) => condition.answers[index] ?? []);
    return { index, answers, text: rowLabel(answers) };
  });
  const widest = shown.reduce(
    (most, { text }) => Math.max(most, glyphsWidth(proseGlyphs(text), answerFont, measure)),
    60,
  );
  const labels = {
    left: margin,
    right: margin + Math.ceil(Math.min(widest, Math.max(Math.min(180, width / 3), 0.28 * width))),
  };

  const ratios = ratioPanel(conditions, [...head, ...tail], { order, width, measure });
  const valuesRight = ratios ? ratios.left - axisMargin - 4 : width - margin;
  const hasValues =
    valuesRight - conditions.length * valueWidth - labels.right >= leastAxisShare * width + 2 * axisMargin;
  const valueColumns = hasValues
    ? conditions.map((_, index) => valuesRight - (conditions.length - 1 - index) * valueWidth)
    : [];

  const ranked = rankedMeasure(order);
  const span = { left: labels.right + axisMargin, right: valuesRight - valueColumns.length * valueWidth - axisMargin };
  const boundsOf = ({ within }: Answer) =>
    order.rank === "within" && within?.probability ? [within.low, within.high].map(Math.log) : [];
  // An interval that reaches nearly to 0 runs off the axis, and does not stretch it.
  const values = shown.flatMap(({ answers }) =>
    answers.flatMap((answer) => {
      const value = ranked.of(answer);
      return value === null ? [] : [value, ...boundsOf(answer).map((bound) => Math.max(bound, value - Math.LN10))];
    }),
  );
  const axis = (order.rank === "pmi" ? bitsAxis : probabilityAxis)(values, span);
  const notation = order.rank === "pmi" ? null : chanceNotation(values);
  const valueText = (value: number | null) => (notation && value !== null ? notation(value) : ranked.text(value));

  const rowHeight = rowHeightFor(conditions.length);
  let bottom = 0;
  let gap: DotPlot["gap"] = null;
  const rows = shown.map(({ index, answers, text }, place): Row => {
    const lines = wrapLabel(text, labels.right - labels.left, answerFont, measure);
    const [top, height] = [bottom, rowHeight + (lines.length - 1) * lineHeight];
    bottom += height;
    if (leftOut && place === head.length - 1) {
      gap = { top: bottom, count: leftOut };
      bottom += gapHeight;
    }
    const dots = answers.flatMap((answer, condition) => {
      const value = ranked.of(answer);
      const [left, right = 0] = boundsOf(answer).map((bound) => Math.max(span.left, axis.x(bound)));
      return value === null ? [] : [{ condition, x: axis.x(value), dy: 0, ...(left && { interval: { left, right } }) }];
    });
    const spread = order.sort === "spread" ? spreadOf(conditions, index) : null;
    const ratio =
      ratios &&
      (spread
        ? ratioBar(ratios, spread.logRatio, spread.favoured)
        : ratioBar(ratios, answers[ratios.condition]?.log_ratio ?? null));
    const values = answers.map((answer) => valueText(ranked.of(answer)));
    return { answer: index, top, height, lines, dots: spreadApart(dots, rowHeight), values, ratio };
  });
  return {
    width,
    height: bottom,
    labels,
    axis: { ...axis, ...span, title: axisTitle ?? ranked.axisTitle },
    valueColumns,
    ratios,
    rows,
    gap,
  };
}
