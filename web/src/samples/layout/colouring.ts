// What the colours of outputs stand for.
import type { GraphPath, Mode, OutcomeGroup, Share, WordGraph } from "../../api/types";
import { mostReadableConditions } from "../drawing";

export const colourNames = { condition: "condition", correct: "correctness", outcome: "outcome", mode: "mode" };
export type ColourBy = keyof typeof colourNames;

export interface ColourGroup {
  /** Its place in the palette. */
  colour: number;
  label: string;
}

export interface Colouring {
  by: ColourBy;
  groups: ColourGroup[];
  colourOf: (place: { condition: number; output: number }) => number;
}

function colouringOf(by: ColourBy, named: { label: string; shares: Share[] }[], sizes: number[]): Colouring {
  // Each condition has one colour everywhere, so these come after those.
  const first = Math.max(2, sizes.length);
  const rest = first + named.length;
  const colours = sizes.map((size) => new Int32Array(size).fill(rest));
  named.forEach(({ shares }, index) => {
    shares.forEach(({ outputs }, condition) => {
      for (const output of outputs) colours[condition]?.fill(first + index, output, output + 1);
    });
  });
  const groups = named.map(({ label }, index) => ({ colour: first + index, label }));
  if (colours.some((own) => own.includes(rest))) groups.push({ colour: rest, label: "(not in the sample)" });
  return { by, groups, colourOf: ({ condition, output }) => colours[condition]?.[output] ?? rest };
}

/** That by condition, and then any other that parts the outputs. */
export function colouringsOf(
  conditions: { label: string; outputs: unknown[] }[],
  outcomes: OutcomeGroup[],
  modes: Mode[],
): [Colouring, ...Colouring[]] {
  const sizes = conditions.map(({ outputs }) => outputs.length);
  const named = {
    correct: outcomes.filter(({ kind }) => kind === "correct"),
    outcome: outcomes.filter(({ kind }) => kind === "outcome"),
    mode: modes.map(({ phrases, shares }, index) => ({ label: phrases.join(", ") || `Mode ${index + 1}`, shares })),
  };
  const groups = conditions.map(({ label }, colour) => ({ colour, label }));
  return [
    { by: "condition", groups, colourOf: ({ condition }) => condition },
    ...(["correct", "outcome", "mode"] as const)
      .filter((by) => named[by].length > 1)
      .map((by) => colouringOf(by, named[by], sizes)),
  ];
}

/** Unless the user chooses, outcomes give the colours if there is one condition, or too many to tell apart. */
export function chosenColouring(all: [Colouring, ...Colouring[]], wanted: ColourBy | null): Colouring {
  const { length } = all[0].groups;
  const usual =
    length > 1 && length <= mostReadableConditions
      ? undefined
      : all.find(({ by }) => by === "correct" || by === "outcome");
  return all.find(({ by }) => by === wanted) ?? usual ?? all[0];
}

/**
 * The layouts colour by condition, and show the words that are common in any one condition. With its colour in place
 * of each path's condition, the words of a rare outcome are therefore shown too.
 */
export function recoloured(graph: WordGraph, colourOf: (path: GraphPath) => number): WordGraph {
  return { ...graph, paths: graph.paths.map((path) => ({ ...path, condition: colourOf(path) })) };
}

export function labelOf({ groups }: Pick<Colouring, "groups">, colour: number): string {
  return groups.find((group) => group.colour === colour)?.label ?? "";
}
