/** Hands out rows in one band of a picture, and remembers which stretches of each are taken. */
export class Rows {
  readonly #taken: { start: number; end: number }[][] = [];

  get count(): number {
    return this.#taken.length;
  }

  isFree(row: number, start: number, end: number): boolean {
    return !this.#taken[row]?.some((other) => other.start < end && start < other.end);
  }

  take(row: number, start: number, end: number): void {
    (this.#taken[row] ??= []).push({ start, end });
  }

  /** Takes the highest row that is below everything in the stretch. A hole further up would be crossed by a connector. */
  takeBelow(start: number, end: number): number {
    let row = this.count;
    while (row > 0 && this.isFree(row - 1, start, end)) row--;
    this.take(row, start, end);
    return row;
  }
}
