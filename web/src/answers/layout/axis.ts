import { signed, tickStep } from "../../parts/layout/numbers";
import { lowestPercentDecade } from "./number-text";

export interface Axis {
  x: (value: number) => number;
  ticks: { x: number; text: string }[];
}

export interface Span {
  left: number;
  right: number;
}

/** Wider than any tick's label. */
const tickRoom = 58;

/** Whole units from `low` to `high`, with a tick at round multiples that have room. */
function wholeAxis(low: number, high: number, { left, right }: Span, textOf: (unit: number) => string): Axis {
  const x = (unit: number) => left + ((right - left) * (unit - low)) / (high - low);
  const step = tickStep(Math.max(1, (tickRoom * (high - low)) / (right - left)));
  const ticks = [];
  for (let unit = Math.ceil(low / step) * step; unit <= high; unit += step)
    ticks.push({ x: x(unit), text: textOf(unit) });
  return { x, ticks };
}

const lowest = (values: number[], start: number) => values.reduce((a, b) => Math.min(a, b), start);
const highest = (values: number[], start: number) => values.reduce((a, b) => Math.max(a, b), start);

/** For natural logarithms of probabilities. It spans whole powers of ten. */
export function probabilityAxis(logprobs: number[], span: Span): Axis {
  const high = logprobs.length ? Math.min(0, Math.ceil(highest(logprobs, -Infinity) / Math.LN10)) : 0;
  const low = Math.min(high - 1, Math.floor(lowest(logprobs, 0) / Math.LN10));
  const textOf = (decade: number) => {
    if (low >= lowestPercentDecade) return `${Number(`1e${decade + 2}`)}%`;
    return decade === 0 ? "1" : `1e${signed(decade, 0)}`;
  };
  const { x, ticks } = wholeAxis(low, high, span, textOf);
  return { x: (logprob) => x(logprob / Math.LN10), ticks };
}

/** Always includes 0, where the prompt makes no difference. */
export function bitsAxis(bits: number[], span: Span): Axis {
  const textOf = (unit: number) => (unit > 0 ? "+" : "") + signed(unit, 0);
  return wholeAxis(Math.floor(lowest(bits, 0)), Math.ceil(highest(bits, 1)), span, textOf);
}

/** For logarithms of ratios, with 1 in the middle. It reaches 2 at least, so that a small effect looks small. */
export function ratioAxis(logRatios: number[], { left, right }: Span): Axis {
  const largest = highest(logRatios.map(Math.abs), Math.LN2);
  const factor = [2, 5, 10, 20, 50, 100].find((round) => Math.log(round) >= largest);
  const decades = Math.ceil(largest / Math.LN10);
  const reach = factor ? Math.log(factor) : decades * Math.LN10;
  const x = (logRatio: number) => left + ((right - left) * (1 + logRatio / reach)) / 2;
  const ticks = [
    { x: left, text: factor ? `×${1 / factor}` : `×1e−${decades}` },
    { x: x(0), text: "×1" },
    { x: right, text: factor ? `×${factor}` : `×1e${decades}` },
  ];
  return { x, ticks };
}

/** The half of a ratio axis that is above 1. */
export function spreadAxis(logRatios: number[], { left, right }: Span): Axis {
  const { x, ticks } = ratioAxis(logRatios, { left: 2 * left - right, right });
  return { x, ticks: ticks.slice(1) };
}
