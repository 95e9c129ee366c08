import type { Share } from "../../api/types";
import { wholePercent } from "../../parts/layout/numbers";

const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** Only none and all are 0% and 100%. */
export function percentText(fraction: number): string {
  return fraction <= 0 || fraction >= 1 ? `${Math.round(100 * fraction)}%` : wholePercent(Math.log(fraction));
}

export function shareText({ count, of, low, high }: Share): string {
  const interval = `${percentText(low)} to ${percentText(high)}`;
  return `${count.toLocaleString("en")} of ${of.toLocaleString("en")} (95% interval ${interval})`;
}

export function pText(p: number): string {
  return twoDigits.format(p);
}
