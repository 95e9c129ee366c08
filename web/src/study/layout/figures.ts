// A study's numbers as text. A share is shown in percent, and a difference of shares in points.
import type { ItemValue, Study } from "../../api/types";
import { signed } from "../../parts/layout/numbers";

export interface Notation {
  scale: number;
  decimals: number;
  unit: string;
  withSign: boolean;
}

export const correlationNotation: Notation = { scale: 1, decimals: 2, unit: "", withSign: true };

export function meanNotation({ unit, measure }: Study): Notation {
  if (unit === "share") return { scale: 100, decimals: 1, unit: "%", withSign: false };
  const withSign = isEvenAtZero(measure);
  return { scale: 1, decimals: unit === "words" ? 1 : 2, unit: unit === "number" ? "" : ` ${unit}`, withSign };
}

export function differenceNotation(study: Study): Notation {
  const notation = { ...meanNotation(study), withSign: true };
  return study.unit === "share" ? { ...notation, unit: " points" } : notation;
}

export function numberText(value: number, { scale, decimals, withSign }: Notation): string {
  const rounded = Number((value * scale).toFixed(decimals));
  return (withSign && rounded > 0 ? "+" : "") + signed(rounded || 0, decimals);
}

export interface Interval {
  low: number | null;
  high: number | null;
}

export function intervalText({ low, high }: Interval, notation: Notation): string {
  const plain = { ...notation, withSign: false };
  return low === null || high === null ? "" : `[${numberText(low, plain)}, ${numberText(high, plain)}]`;
}

export function estimateText(value: number | null, interval: Interval, notation: Notation): string {
  if (value === null) return "no items";
  return `${numberText(value, notation)}${notation.unit} ${intervalText(interval, notation) || "(no interval)"}`;
}

export function pText(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "< 0.001" : p.toFixed(p < 0.1 ? 3 : 2);
}

export function tickText(value: number, { scale, unit, withSign }: Notation): string {
  const shown = Number((value * scale).toPrecision(10));
  return `${withSign && shown > 0 ? "+" : ""}${String(shown).replace("-", "−")}${unit === "%" ? unit : ""}`;
}

/** What an axis of the measure is called. */
export function axisTitle({ title, unit }: Study): string {
  return unit === "bits" || unit === "words" ? `${title}, in ${unit}` : title;
}

/** One item in one cell. A single verdict is a word, and not 0% or 100%. */
export function itemText(study: Study, { value, members, margin_bits }: ItemValue): string {
  const notation = meanNotation(study);
  if (study.unit !== "share" || members.length > (study.measure === "accuracy" ? 2 : 1))
    return numberText(value, notation) + notation.unit;
  const [no, yes] = study.measure === "accuracy" || study.measure === "correct" ? ["wrong", "right"] : ["no", "yes"];
  const margin = margin_bits === undefined ? "" : ` by ${Math.abs(margin_bits).toFixed(2)} bits`;
  return (value === 1 ? yes : value === 0 ? no : "tied") + margin;
}

export function isEvenAtZero(measure: Study["measure"]): boolean {
  return measure === "margin" || measure.startsWith("log_odds");
}
