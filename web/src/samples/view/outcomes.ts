import type { Output, SampleCondition } from "../../api/types";
import { shortened } from "../../study/layout/rows";

/** A sampled output has no finish if the run was stopped. An imported one may have none anyway. */
export function isUnfinished(condition: SampleCondition | undefined, index: number): boolean {
  return !!condition?.settings && condition.outputs[index]?.finish === null;
}

/** What a study made of an output. The whole text is the outcome unless the request picks a part or a column. */
export function describeOutcome(output: Output, request: { extract?: string; outcome?: string }): string {
  const { outcome, correct, valid_json, finish } = output;
  const isPicked = !!request.extract || !!request.outcome;
  return [
    isPicked && (typeof outcome === "string" ? `outcome “${shortened(outcome, 40)}”` : "no outcome"),
    typeof correct === "boolean" && (correct ? "right" : "wrong"),
    typeof valid_json === "boolean" && (valid_json ? "valid JSON" : "not JSON"),
    finish === "length" && "cut off",
  ]
    .filter(Boolean)
    .join(" · ");
}
