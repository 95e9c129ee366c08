// What can be chosen in a study's picture. A mark's key is saved with the view, and looks like `effect:3`.
import { levelIndex, sidesOf, type Design } from "./design";

export interface Mark {
  kind: "cell" | "effect" | "interaction" | "correlation" | "item";
  index: number;
}

export const keyOf = (kind: Mark["kind"], index: number) => `${kind}:${index}`;

function countsOf({ study, cells, effects }: Design): Record<Mark["kind"], number> {
  const { interactions, correlations, items } = study;
  return {
    cell: cells.length,
    effect: effects.length,
    interaction: interactions.length,
    correlation: correlations.length,
    item: items.length,
  };
}

function clearestOf(tests: { p_value: number | null }[]): number {
  const doubts = tests.map(({ p_value }) => p_value ?? 1);
  return doubts.indexOf(doubts.reduce((least, doubt) => Math.min(least, doubt)));
}

/** The mark with this key, or else the one that the finding is about. */
export function markOf(design: Design, key: string): Mark {
  const [kind = "", digits = ""] = key.split(":");
  const counts: Partial<Record<string, number>> = countsOf(design);
  if (/^\d+$/.test(digits) && Number(digits) < (counts[kind] ?? 0))
    return { kind: kind as Mark["kind"], index: Number(digits) };
  const { main_effect, correlations, effects, overall } = design.study;
  if (main_effect !== null) return { kind: "effect", index: main_effect };
  if (correlations.length) return { kind: "correlation", index: clearestOf(correlations) };
  if (overall?.effects.length) return { kind: "effect", index: effects.length + clearestOf(overall.effects) };
  if (overall?.cells.length === 1 && !design.region) return { kind: "cell", index: design.study.cells.length };
  return effects.length ? { kind: "effect", index: 0 } : { kind: "cell", index: 0 };
}

/** The indices of the cells that a mark is about. */
export function cellsOf({ study, effects }: Design, { kind, index }: Mark): number[] {
  const effect = effects[index];
  if (kind === "effect") return effect ? [effect.a, effect.b] : [];
  if (kind === "interaction") return study.interactions[index]?.cells ?? [];
  if (kind === "correlation") return [study.correlations[index]?.cell ?? 0];
  return kind === "cell" ? [index] : study.cells.map((_, cell) => cell);
}

/** The index of the region that a mark lies in, or −1 in a study with none. */
export function regionOf(design: Design, mark: Mark): number {
  const [first = 0] = cellsOf(design, mark.kind === "item" ? markOf(design, "") : mark);
  return design.region ? levelIndex(design.cells[first], design.region) : -1;
}

/** The same difference as `from` in another region, or else the first mark that the region has. */
export function markInRegion(design: Design, region: number, from: Mark): string {
  const isThere = (mark: Mark) => regionOf(design, mark) === region;
  const names = design.effects.map((effect) => JSON.stringify(sidesOf(design, effect)));
  const there = names.flatMap((_, index) => (isThere({ kind: "effect", index }) ? [index] : []));
  const effect = there.find((index) => from.kind === "effect" && names[index] === names[from.index]) ?? there[0];
  if (effect !== undefined) return keyOf("effect", effect);
  return keyOf(
    "cell",
    design.cells.findIndex((_, index) => isThere({ kind: "cell", index })),
  );
}
