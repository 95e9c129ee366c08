import { exponentText, probabilityText, signed } from "../../parts/layout/numbers";

/** Most of a long list lies below 0.01%, and a column that mixed percentages with exponents would be misread. */
export const lowestPercentDecade = -6;

const twoDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });

/** Null is a probability of 0. */
export function chanceText(logprob: number | null): string {
  const probability = Math.exp(logprob ?? -Infinity);
  const isSmall = probability < 1e-4 && probability >= 10 ** lowestPercentDecade;
  return isSmall ? `${twoDigits.format(100 * probability)}%` : probabilityText(logprob ?? -Infinity);
}

/** Gives the notation for numbers that stand together: percentages, unless one of them would need an exponent. */
export function chanceNotation(logprobs: (number | null)[]): (logprob: number | null) => string {
  if (logprobs.every((each) => each === null || each >= lowestPercentDecade * Math.LN10)) return chanceText;
  return (logprob) => {
    const probability = Math.exp(logprob ?? -Infinity);
    if (logprob === null) return "0";
    if (probability >= 0.995) return logprob === 0 ? "1" : ">0.99";
    return probability >= 0.001 ? twoDigits.format(probability) : exponentText(logprob);
  };
}

/** Works from the logarithm, because a ratio can be beyond the range of a double. */
export function ratioText(logRatio: number | null): string {
  if (logRatio === null) return "none";
  const exponent = Math.floor(logRatio / Math.LN10);
  if (exponent >= -3 && exponent < 4) return `×${twoDigits.format(Math.exp(logRatio))}`;
  const mantissa = Math.round(Math.exp(logRatio - exponent * Math.LN10));
  return mantissa === 10 ? `×1e${signed(exponent + 1, 0)}` : `×${mantissa}e${signed(exponent, 0)}`;
}
