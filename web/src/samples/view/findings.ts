import { getContext, setContext } from "svelte";
import type { Outline, OutputSpan } from "../../api/types";
import type { Colouring } from "../layout/colouring";
import type { OutputPlace } from "./selection.svelte";

/** What every list of outputs shows of each, wherever in the view it stands. */
export interface Findings {
  colouring: Colouring;
  outlined: (place: OutputPlace) => OutlinedOutput | undefined;
}

export interface OutlinedOutput {
  ownShare: number;
  /** Its sentences that are in some passage. */
  spans: OutputSpan[];
}

const key = Symbol("findings");

export const provideFindings = (read: () => Findings) => setContext(key, read);
export const useFindings = () => getContext<() => Findings>(key);

export function indexOutline(outline: Outline | undefined): Findings["outlined"] {
  const keyOf = ({ condition, output }: OutputPlace) => `${condition} ${output}`;
  const outputs = new Map<string, OutlinedOutput>(
    outline?.outputs.map((each) => [keyOf(each), { ownShare: each.own_share, spans: [] }]),
  );
  for (const member of outline?.passages.flatMap(({ members }) => members) ?? [])
    outputs.get(keyOf(member))?.spans.push(member);
  return (place) => outputs.get(keyOf(place));
}
