import type { Effect } from "../../api/types";
import { sidesOf, type Design } from "./design";
import { differenceNotation, estimateText } from "./figures";
import { pairedEntries } from "./items";
import { cellsOf, keyOf, regionOf, type Mark } from "./marks";
import { firstGroups, shortened, type Group, type Rows } from "./rows";
import { padded, rangeOf } from "./scale";

export interface Differences extends Rows {
  /** How many there are, drawn or not. */
  count: number;
  /** How many items' dots lie beyond the axis. */
  dotsBeyond: number;
  lineHeight: number;
}

/** Items may stretch the axis by so many times its length at each end. More would squash the intervals. */
const stretch = 2;

/** The effects and interactions in one region, or all of them for −1. */
export function differenceRows(design: Design, region: number): Differences {
  const { study, effects } = design;
  const notation = differenceNotation(study);
  const marksOf = (kind: Mark["kind"], all: unknown[]) =>
    all.map((_, index) => ({ kind, index })).filter((mark) => regionOf(design, mark) === region);

  function groupOf(mark: Mark, { estimate, low, high, label }: Omit<Effect, "a" | "b" | "higher" | "lower">): Group {
    const figure = estimateText(estimate, { low, high }, notation);
    const values = pairedEntries(design, cellsOf(design, mark)).map(({ value }) => value);
    // Shares of a few outputs have a few values, and dots that lie on each other cannot be counted.
    const dots =
      study.unit === "share" && new Set(values.map((value) => value.toFixed(6))).size < values.length ? [] : values;
    const points = [{ series: null, value: estimate }];
    return {
      label,
      lines: [{ mark: keyOf(mark.kind, mark.index), name: `${label}: ${figure}`, points, low, high, dots, figure }],
    };
  }

  const named = marksOf("effect", effects).flatMap((mark) => {
    const effect = effects[mark.index];
    if (!effect) return [];
    const { a, b, within } = sidesOf(design, effect);
    return { mark, effect, contrast: `${shortened(a, 44)} − ${shortened(b, 44)}`, within: shortened(within) };
  });
  const contrasts = new Set(named.map(({ contrast }) => contrast));
  const shared = contrasts.size === 1 && named.length > 1 ? named[0]?.contrast : undefined;
  const effectGroups = named.map(({ mark, effect, contrast, within }) => ({
    ...groupOf(mark, effect),
    ...(shared ? { label: within } : { label: contrast, note: within }),
    isBold: mark.index >= study.effects.length,
  }));
  const interactions = marksOf("interaction", study.interactions).flatMap((mark) => {
    const interaction = study.interactions[mark.index];
    if (!interaction) return [];
    const isOfFirstTwo =
      String(named.slice(0, 2).map(({ effect }) => [effect.a, effect.b])) === String(interaction.cells);
    const note =
      isOfFirstTwo && !study.overall?.effects.length ? "the first less the second" : shortened(interaction.label, 140);
    return { ...groupOf(mark, interaction), label: "Interaction", note };
  });

  const all = [...effectGroups.sort((a, b) => Number(b.isBold) - Number(a.isBold)), ...interactions];
  const groups = firstGroups(all);
  const lines = groups.flatMap((group) => group.lines);
  const [low, high] = rangeOf([0, ...lines.flatMap((line) => [line.low, line.high, line.points[0]?.value ?? 0])]);
  const isNear = (value: number) => value >= low - stretch * (high - low) && value <= high + stretch * (high - low);
  const dots = lines.flatMap((line) => line.dots);
  for (const line of lines) line.dots = line.dots.filter(isNear);
  const near = dots.filter(isNear);
  const place = design.region?.labels[region];
  return {
    title: `${all.length === 1 ? "Difference" : "Differences"}${place ? ` at ${place}` : ""}${shared ? `: ${shared}` : ""}`,
    groups,
    range: padded(rangeOf([low, high].concat(near))),
    notation,
    origin: 0,
    count: all.length,
    lineHeight: near.length ? 26 : 22,
    dotsBeyond: dots.length - near.length,
  };
}
