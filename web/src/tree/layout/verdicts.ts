import type { BranchSentiment } from "../../api/types";
import type { Branching } from "./branches";

/** By token, the verdict on the text up to it, or else up to the next token of its branch that has one. */
export function verdictsAlong({ branches }: Branching, sentiments: BranchSentiment[]): Map<number, BranchSentiment> {
  const verdicts = new Map(sentiments.map((verdict) => [verdict.node, verdict]));
  for (const { nodes } of sentiments.length ? branches : []) {
    let next: BranchSentiment | undefined;
    for (const { id } of nodes.toReversed()) {
      next = verdicts.get(id) ?? next;
      if (next) verdicts.set(id, next);
    }
  }
  return verdicts;
}
