import { tickStep } from "../../parts/layout/numbers";
import { tickText, type Notation } from "./figures";

export type Range = [low: number, high: number];

export interface Scale {
  at: (value: number) => number;
  ticks: { at: number; value: number; text: string }[];
}

/** Never empty, so that it can be divided by. */
export function rangeOf(values: Iterable<number | null>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return [0, 1];
  const half = Math.abs(low) / 10 || 0.5;
  return high - low < 1e-9 ? [low - half, high + half] : [low, high];
}

export function padded([low, high]: Range): Range {
  return [low - 0.04 * (high - low), high + 0.04 * (high - low)];
}

/** From one pixel to another, with round ticks that are at least `tickRoom` apart. */
export function linearScale([low, high]: Range, [from, to]: Range, tickRoom: number, notation: Notation): Scale {
  const step = tickStep((tickRoom * (high - low)) / Math.max(1, Math.abs(to - from)));
  // A single tick gives no sense of scale, so the axis then reaches to those around it.
  if (Math.floor(high / step) <= Math.ceil(low / step))
    [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const at = (value: number) => from + ((to - from) * (value - low)) / (high - low);
  const ticks = [];
  for (let count = Math.ceil(low / step - 1e-9); count <= high / step + 1e-9; count++)
    ticks.push({ at: at(count * step), value: count * step, text: tickText(count * step, notation) });
  return { at, ticks };
}

/** Dots as one path, to be drawn with round caps. Those on the same pixel are drawn once. */
export function dotsPath(points: { x: number; y: number }[]): string {
  return [...new Set(points.map(({ x, y }) => `M${Math.round(x)} ${Math.round(y)}h.01`))].join("");
}
