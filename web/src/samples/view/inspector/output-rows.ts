import type { Output, SampleCondition } from "../../../api/types";
import type { OutputPlace } from "../selection.svelte";

/** One output, or the first of several identical ones in a condition. */
export interface OutputRow extends OutputPlace {
  copies: Output[];
}

/** The conditions take turns, so that the top of a long list has some of each. */
export function singleRows(conditions: SampleCondition[]): OutputRow[] {
  return conditions
    .flatMap(({ outputs }, condition) => outputs.map((only, output) => ({ condition, output, copies: [only] })))
    .sort((first, second) => first.output - second.output);
}

/** Commonest first. A text that was cut off is not the same output as one that ended there. */
export function groupedRows(rows: OutputRow[]): OutputRow[] {
  const groups: OutputRow[] = [];
  // Keyed by the text itself, since building a longer key for each of 100,000 outputs is slow.
  const byText = new Map<string, OutputRow[]>();
  const isCut = (output?: Output) => output?.finish === "length";
  for (const { condition, output, copies } of rows) {
    for (const copy of copies) {
      const alike = byText.get(copy.text) ?? [];
      const group = alike.find((other) => other.condition === condition && isCut(other.copies[0]) === isCut(copy));
      if (group) group.copies.push(copy);
      else {
        const begun = { condition, output, copies: [copy] };
        groups.push(begun);
        byText.set(copy.text, [...alike, begun]);
      }
    }
  }
  return groups.sort((first, second) => second.copies.length - first.copies.length);
}

/** Different tokens can give one text, and each way that was drawn counts once. Null if any is unknown. */
export function totalLogprob(copies: Output[], field: "logprob" | "sampler_logprob"): number | null {
  const ways = new Map(copies.map((copy) => [String(copy.token_ids ?? copy[field]), copy[field]]));
  const logprobs = [...ways.values()].filter((logprob) => logprob !== null);
  if (logprobs.length < ways.size) return null;
  const largest = logprobs.reduce((most, logprob) => Math.max(most, logprob));
  return largest + Math.log(logprobs.reduce((sum, logprob) => sum + Math.exp(logprob - largest), 0));
}

export type RowOrder = "given" | "likeliest" | "unlikeliest" | "shortest" | "longest" | "alphabetical";

export const isByProbability = (order: RowOrder) => order === "likeliest" || order === "unlikeliest";

export function hasProbabilities(conditions: SampleCondition[]): boolean {
  return conditions.some(({ outputs }) => outputs.some(({ logprob }) => logprob !== null));
}

const alphabet = new Intl.Collator("en", { numeric: true });

/** Ties keep their order, and rows with no probability come last. */
export function sortedRows(rows: OutputRow[], order: RowOrder): OutputRow[] {
  if (order === "given") return rows;
  const textOf = ({ copies }: OutputRow) => copies[0]?.text.trim() ?? "";
  if (order === "alphabetical") return rows.toSorted((one, other) => alphabet.compare(textOf(one), textOf(other)));
  const sign = order === "likeliest" || order === "longest" ? -1 : 1;
  return rows
    .map((row) => {
      const value = isByProbability(order) ? totalLogprob(row.copies, "logprob") : textOf(row).length;
      return { row, key: value === null ? Number.MAX_VALUE : sign * value };
    })
    .sort((one, other) => one.key - other.key)
    .map(({ row }) => row);
}

export function countByCondition(places: OutputPlace[], conditions: number): number[] {
  const counts = new Array<number>(conditions).fill(0);
  for (const { condition } of places) counts[condition] = (counts[condition] ?? 0) + 1;
  return counts;
}
