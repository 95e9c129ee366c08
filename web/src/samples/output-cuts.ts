// Cuts an output between its tokens. Offsets are the browser's, and `token_ends` count code points.
import type { Output, OutputSpan, SampleCondition } from "../api/types";
import { Offsets } from "../parts/layout/offsets";

export interface Cut {
  text: string;
  ids: number[] | null;
}

/** How many of its tokens make its text, without those that ended it. */
function ownTokenCount({ text, finish }: Output, ends: number[]): number {
  if (finish === "eos") return ends.length - 1;
  // A stop string's tokens end with the text, but so do all the pieces of a last character that is not ASCII.
  if (finish !== "stop" || /\P{ASCII}$/u.test(text)) return ends.length;
  return text ? ends.indexOf(ends.at(-1) ?? 0) + 1 : 0;
}

/** The output up to `offset`. A token that spans it is left out or kept whole. */
export function cutOutput(output: Output, offset: number, spanning: "omit" | "keep"): Cut {
  const { text, token_ids, token_ends } = output;
  if (!token_ids || !token_ends) return { text: text.slice(0, offset), ids: offset ? null : [] };
  const offsets = new Offsets(text);
  const ends = token_ends.slice(0, ownTokenCount(output, token_ends)).map((end) => offsets.toUnits(end));
  const reach = spanning === "keep" ? (ends.find((end) => end >= offset) ?? offset) : offset;
  const kept = ends.filter((end) => end <= reach);
  return { text: text.slice(0, kept.at(-1) ?? 0), ids: token_ids.slice(0, kept.length) };
}

export function spanText(conditions: SampleCondition[], span: OutputSpan): string {
  const text = conditions[span.condition]?.outputs[span.output]?.text ?? "";
  const { from, to } = new Offsets(text).span(span);
  return text.slice(from, to);
}
