// Places in these charts are percentages of the plot, from its left and its bottom.
import type { HistogramBin, SampleCondition } from "../../api/types";
import { tickStep } from "../../parts/layout/numbers";

export interface Scale {
  at: (value: number) => number;
  ticks: { at: number; text: string }[];
}

const tickNumber = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, useGrouping: false });

/** From `low` to `high`, with about four ticks at round numbers at least `leastStep` apart. */
function linearScale(low: number, high: number, leastStep = 0): Scale {
  const span = high - low || 1;
  const at = (value: number) => (100 * (value - low)) / span;
  const step = tickStep(Math.max(span / 5, leastStep));
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
  const textOf = (value: number) => (Math.abs(value) >= 1e6 ? value.toExponential(1) : tickNumber.format(value));
  return { at, ticks: values.map((value) => ({ at: at(value), text: textOf(value).replace(/^-/, "−") })) };
}

export interface NumberAxis {
  x: Scale;
  /** A width at which the bars do not overlap. */
  barWidth: number;
  /** The numbers that are so far from the others that they would flatten the picture. */
  beyond: Set<number>;
}

/** Those that lie outside the middle 70% of the outputs by over five times its range. The bins are in order. */
function farOut(bins: HistogramBin[]): number[] {
  const values = bins.flatMap(({ value, shares }) =>
    value === null ? [] : shares.flatMap(({ count }) => Array<number>(count).fill(value)),
  );
  const tail = Math.round(0.15 * (values.length - 1));
  const [low = 0, high = 0] = [values[tail], values.at(-1 - tail)];
  const reach = 5 * (high - low);
  return reach > 0 ? values.filter((value) => value < low - reach || value > high + reach) : [];
}

/** Null for a histogram of words. */
export function numberAxis(bins: HistogramBin[]): NumberAxis | null {
  const all = bins.flatMap(({ value }) => value ?? []);
  if (!all.length) return null;
  const beyond = new Set(farOut(bins));
  const values = all.filter((value) => !beyond.has(value));
  const gaps = values.slice(1).map((value, index) => value - (values[index] ?? value));
  const gap = gaps.some(Boolean) ? Math.min(...gaps.filter(Boolean)) : 1;
  const x = linearScale(
    Math.min(...values) - gap / 2,
    Math.max(...values) + gap / 2,
    values.every(Number.isInteger) ? 1 : 0,
  );
  return { x, barWidth: Math.min(10, 0.85 * (x.at(gap) - x.at(0))), beyond };
}

export interface CurvePoint {
  condition: number;
  temperature: number;
  score: number;
  low: number;
  high: number;
}

export interface Curves {
  x: Scale;
  y: Scale;
  lines: { name: string; points: CurvePoint[] }[];
}

/** A line for each set of conditions that differ only in temperature. Null if there is no such set. */
export function temperatureCurves(conditions: SampleCondition[]): Curves | null {
  const byName = new Map<string, CurvePoint[]>();
  const severalModels = new Set(conditions.map(({ model }) => model?.id)).size > 1;
  conditions.forEach(({ settings, values, prompt, model, diversity }, condition) => {
    const temperature = settings?.temperature ?? parseFloat(values.temperature ?? "");
    const score = diversity?.score ?? null;
    if (!Number.isFinite(temperature) || score === null) return;
    const others = Object.entries(values).flatMap(([column, value]) => (column === "temperature" ? [] : [value]));
    const name = [...new Set([severalModels ? model?.id : "", ...others, prompt])].filter(Boolean).join(" · ");
    const point = { condition, temperature, score, low: diversity?.low ?? score, high: diversity?.high ?? score };
    byName.set(name, [...(byName.get(name) ?? []), point]);
  });
  const lines = [...byName]
    .map(([name, points]) => ({ name, points: points.sort((a, b) => a.temperature - b.temperature) }))
    .filter(({ points }) => points[0]?.temperature !== points.at(-1)?.temperature);
  if (!lines.length) return null;
  const points = lines.flatMap((line) => line.points);
  const temperatures = points.map(({ temperature }) => temperature);
  const [coldest, hottest] = [Math.min(...temperatures), Math.max(...temperatures)];
  const margin = (hottest - coldest) / 20;
  const y = linearScale(
    Math.min(...points.map(({ low }) => low)) - 0.03,
    Math.max(...points.map(({ high }) => high)) + 0.03,
  );
  return { x: linearScale(coldest - margin, hottest + margin), y, lines };
}
