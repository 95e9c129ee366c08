import { RangeSet, RangeValue, type ChangeDesc } from "@codemirror/state";

export interface Span<Value> {
  from: number;
  to: number;
  value: Value;
}

class Holder<Value> extends RangeValue {
  // Text typed at either edge stays outside, and a span whose text is deleted goes with it.
  override startSide = 1;
  override endSide = -1;

  constructor(readonly value: Value) {
    super();
  }
}

/** Values on stretches of a text. They are kept in chunks, so following an edit does not visit each of them. */
export class Spans<Value> {
  readonly #set: RangeSet<Holder<Value>>;

  constructor(set = RangeSet.of<Holder<Value>>([])) {
    this.#set = set;
  }

  map(changes: ChangeDesc): Spans<Value> {
    return new Spans(this.#set.map(changes));
  }

  /** Puts `spans`, which are in order, in place of all that overlap them or the stretch from `from` to `to`. */
  splice(from: number, to: number, spans: Span<Value>[]): Spans<Value> {
    const filterFrom = Math.min(from, spans[0]?.from ?? from);
    const filterTo = Math.max(to, spans.at(-1)?.to ?? to);
    const filter = (start: number, end: number) => end <= filterFrom || start >= filterTo;
    const add = spans
      .filter((span) => span.from < span.to)
      .map((span) => new Holder(span.value).range(span.from, span.to));
    return new Spans(this.#set.update({ filterFrom, filterTo, filter }).update({ add }));
  }

  /** Those that overlap or touch the stretch. */
  between(from: number, to: number): Span<Value>[] {
    const spans: Span<Value>[] = [];
    for (const cursor = this.#set.iter(from); cursor.value && cursor.from <= to; cursor.next()) {
      spans.push({ from: cursor.from, to: cursor.to, value: cursor.value.value });
    }
    return spans;
  }

  /** The one that holds the unit at `position`. */
  at(position: number): Span<Value> | undefined {
    return this.between(position, position + 1).find(({ from, to }) => from <= position && position < to);
  }
}
