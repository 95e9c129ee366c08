// A study's cells as series, which have a colour and a shape, within groups, which have a place.
import type { Cell, Effect, Factor, Study } from "../../api/types";

/** As many as have a colour and a shape of their own. */
export const mostSeries = 6;

export interface Design {
  study: Study;
  /** The study's own, and then the overall ones. */
  cells: Cell[];
  /** Likewise, with indices into `cells`. */
  effects: Effect[];
  region: Factor | undefined;
  seriesFactors: Factor[];
  /** The others, without the region. */
  groupFactors: Factor[];
}

function chooseSeries(factors: Factor[], hasRegions: boolean): Factor[] {
  const fitting = factors.filter(({ levels }) => levels.length <= mostSeries);
  const [models, others] = [
    fitting.filter(({ name }) => name === "model"),
    fitting.filter(({ name }) => name !== "model"),
  ];
  if (!hasRegions) return [...models, ...others.toReversed()].filter(({ role }) => role === "compared").slice(0, 1);
  // Lines are compared within a panel, and models from panel to panel.
  let count = 1;
  return [...others, ...models].filter(({ levels }) => count * levels.length <= mostSeries && (count *= levels.length));
}

export function designOf(study: Study): Design {
  const offset = study.cells.length;
  const overall = study.overall?.effects.map((effect) => ({ ...effect, a: effect.a + offset, b: effect.b + offset }));
  const region = study.factors.find(({ role }) => role === "region");
  const others = study.factors.filter((factor) => factor !== region);
  const seriesFactors = chooseSeries(others, region !== undefined);
  return {
    study,
    cells: [...study.cells, ...(study.overall?.cells ?? [])],
    effects: [...study.effects, ...(overall ?? [])],
    region,
    seriesFactors,
    groupFactors: others.filter((factor) => !seriesFactors.includes(factor)),
  };
}

/** −1 for an overall cell that pools the factor. */
export function levelIndex(cell: Cell | undefined, { name, levels }: Factor): number {
  const level = cell && Object.hasOwn(cell.levels, name) ? cell.levels[name] : undefined;
  return level === undefined ? -1 : levels.indexOf(level);
}

/** The cell's levels of these factors. */
export function labelIn(cell: Cell | undefined, factors: Factor[]): string {
  return factors.flatMap((factor) => factor.labels[levelIndex(cell, factor)] ?? []).join(" · ");
}

/** Tells apart cells whose labels were shortened to the same words. */
export function keyIn(cell: Cell, factors: Factor[]): string {
  return factors.map((factor) => levelIndex(cell, factor)).join();
}

/** Null for a cell that is in no one series. */
export function seriesOf({ seriesFactors }: Design, cell: Cell | undefined): number | null {
  if (!seriesFactors.length || seriesFactors.some((factor) => levelIndex(cell, factor) < 0)) return null;
  return seriesFactors.reduce((index, factor) => index * factor.levels.length + levelIndex(cell, factor), 0);
}

export interface Series {
  index: number;
  label: string;
}

export function seriesIn(design: Design): Series[] {
  const labels = new Map(
    design.study.cells.map((cell) => [seriesOf(design, cell), labelIn(cell, design.seriesFactors)]),
  );
  return [...labels].flatMap(([index, label]) => (index === null ? [] : { index, label }));
}

/** The names of an effect's two cells, and of the levels that they share apart from the region. */
export function sidesOf({ study, cells, region }: Design, { a, b }: Effect): { a: string; b: string; within: string } {
  const differing = study.factors.filter((factor) => levelIndex(cells[a], factor) !== levelIndex(cells[b], factor));
  const shared = study.factors.filter((factor) => factor !== region && !differing.includes(factor));
  const within = labelIn(cells[a], shared);
  return {
    a: labelIn(cells[a], differing),
    b: labelIn(cells[b], differing),
    within: a < study.cells.length ? within : overallLabel(within),
  };
}

export function overallLabel(levels: string): string {
  return levels ? `Overall · ${levels}` : "Overall";
}

/** A bare number says nothing without its column. */
export function itemLabel({ item, items }: Study, index: number): string {
  const label = items[index]?.label ?? "";
  return /\p{L}/u.test(label) ? label : `${item} ${label}`;
}
