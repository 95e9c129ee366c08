const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
/** Much quicker than `toLocaleString`, which every label of a graph would call. */
const grouped = new Intl.NumberFormat("en");

/** Short enough to sit under a word. Never rounds to certain or impossible. */
export function wholePercent(logprob: number): string {
  const percent = 100 * Math.exp(logprob);
  if (percent < 0.95) return "<1%";
  return percent >= 99.5 ? ">99%" : `${Math.round(percent)}%`;
}

/** Works from the logarithm, because the probability of a long branch is below the smallest double. */
export function probabilityText(logprob: number): string {
  if (logprob === -Infinity) return "0%";
  const percent = 100 * Math.exp(logprob);
  if (percent >= 99.95) return logprob === 0 ? "100%" : ">99.9%";
  if (percent >= 10) return `${percent.toFixed(1)}%`;
  if (percent >= 0.01) return `${percent.toPrecision(2)}%`;
  return exponentText(logprob);
}

export function exponentText(logprob: number): string {
  const exponent = Math.floor(logprob / Math.LN10);
  const mantissa = twoDigits.format(Math.exp(logprob - exponent * Math.LN10));
  return mantissa === "10" ? `1e${signed(exponent + 1, 0)}` : `${mantissa}e${signed(exponent, 0)}`;
}

export function bitsText(logprob: number): string {
  return `${twoDigits.format(Math.abs(logprob) / Math.LN2)} bits`;
}

/** With a true minus sign. */
export function signed(value: number, decimals: number): string {
  return value.toFixed(decimals).replace("-", "−");
}

/** A server that shows only its likeliest tokens gives a bound in place of a rank. */
export function rankText({ rank, rank_above }: { rank: number | null; rank_above: number | null }): string {
  if (rank !== null) return rank.toLocaleString("en");
  return rank_above === null ? "unknown" : `more than ${rank_above.toLocaleString("en")}`;
}

export function megabytes(bytes: number): string {
  return `${threeDigits.format(bytes / 1e6)} MB`;
}

export function fileSize(bytes: number): string {
  return bytes < 999.5e6 ? megabytes(bytes) : `${threeDigits.format(bytes / 1e9)} GB`;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped.format(count)} ${count === 1 ? singular : plural}`;
}

/** The least distance between ticks that is at least `needed`, and is 1, 2 or 5 times a power of ten. */
export function tickStep(needed: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(needed));
  return magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= needed) ?? 10);
}
