import type { SampleCondition } from "../../layout/graph";

/** What every output answers, if the labels of the picture do not already say so. Empty otherwise. */
export function sharedPrompt(conditions: SampleCondition[]): string {
  const [first, ...others] = conditions;
  if (!first || !others.length) return first?.prompt || (first?.label ?? "");
  const isShared = others.every(({ prompt }) => prompt === first.prompt);
  return isShared && !first.label.includes(first.prompt) ? first.prompt : "";
}
