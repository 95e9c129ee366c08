/** By nearest rank, so it is always a value that was measured. */
export function quantile(values: number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
  if (value === undefined) throw new Error("Nothing was measured.");
  return value;
}
