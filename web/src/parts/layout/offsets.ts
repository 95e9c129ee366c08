/** Converts between the server's offsets, in code points, and the browser's, in UTF-16 units. */
export class Offsets {
  /** Where each character of two units begins, in units. */
  readonly #pairs: number[];

  constructor(readonly text: string) {
    this.#pairs = Array.from(text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (match) => match.index);
  }

  toUnits(codePoints: number): number {
    return codePoints + this.#countPairs((start, earlierPairs) => start - earlierPairs < codePoints);
  }

  toCodePoints(units: number): number {
    return units - this.#countPairs((start) => start < units);
  }

  span({ start, end }: { start: number; end: number }): { from: number; to: number } {
    return { from: this.toUnits(start), to: this.toUnits(end) };
  }

  #countPairs(isBefore: (start: number, earlierPairs: number) => boolean): number {
    let [low, high] = [0, this.#pairs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.#pairs[middle] ?? 0, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
