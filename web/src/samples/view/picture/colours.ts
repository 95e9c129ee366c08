import { restGroup, type PlacedNode } from "../../layout/picture";
import { conditionColour } from "../../../parts/view/conditions";

export function groupColour(group: number): string {
  return group === restGroup ? "var(--line)" : conditionColour(group);
}

/** The mean of the conditions' colours, weighted by their counts, with enough ink in it to be read. */
export function blendedInk(counts: PlacedNode["counts"]): string {
  let [blend, total] = ["var(--ink)", 0];
  for (const { group, count } of counts) {
    total += count;
    blend = `color-mix(in oklab, ${conditionColour(group)} ${((100 * count) / total).toFixed(1)}%, ${blend})`;
  }
  return `color-mix(in oklab, ${blend} 66%, var(--ink))`;
}
