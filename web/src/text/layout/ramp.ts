// The continuous scale. It runs from the least that a measure marks to where the third level begins.
import { levelBounds, type Colouring } from "./measures";

export interface Ramp {
  bottom: number;
  top: number;
  isLogarithmic: boolean;
}

/** Null if the text is coloured in levels. */
export function rampOf(colouring: Colouring): Ramp | null {
  if (!colouring.continuous || colouring.scale === "bands") return null;
  const isLogarithmic = colouring.scale === "rank";
  return { bottom: isLogarithmic ? 1 : 0, top: Math.max(...levelBounds(colouring)), isLogarithmic };
}

/** A whole number, from 0 for no colour to 100. */
export function percentAlong({ bottom, top, isLogarithmic }: Ramp, value: number | null): number {
  if (value === null || value <= bottom) return 0;
  if (value >= top) return 100;
  return Math.round(100 * (isLogarithmic ? Math.log(value) / Math.log(top) : value / top));
}

export function rampTicks(ramp: Ramp): number[] {
  if (!ramp.isLogarithmic) return [0, ramp.top / 2, ramp.top];
  // The label of the top needs the last stretch to itself.
  return [...[1, 10, 100, 1000, 10_000].filter((rank) => percentAlong(ramp, rank) <= 81), ramp.top];
}
