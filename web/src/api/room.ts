import type { Problem } from "./types";

/** The length that would fit, if a run was refused because its prompt leaves the model too little room. */
export function lengthThatFits(problem: Problem | null | undefined): number | null {
  return problem?.choices?.field === "length" ? Number(problem.choices.options[0]?.value) : null;
}
