import type { Study } from "../../api/types";
import { keyIn, labelIn, overallLabel, seriesOf, type Design } from "./design";
import { axisTitle, estimateText, isEvenAtZero, meanNotation } from "./figures";
import { keyOf } from "./marks";
import { firstGroups, shortened, type Group, type Rows } from "./rows";
import { rangeOf, type Range } from "./scale";

/** Chance for minimal pairs, and even odds for an answer. */
export function originOf({ measure }: Study): number | null {
  return measure === "accuracy" ? 0.5 : isEvenAtZero(measure) ? 0 : null;
}

/** A share or a diversity is drawn up to 1, and from 0 or from chance, so that a small difference looks small. */
export function measureRange(study: Study, values: (number | null)[]): Range {
  const origin = originOf(study);
  const isBounded = study.unit === "share" || study.measure === "diversity";
  return rangeOf([...values, ...(isBounded ? [origin ?? 0, 1] : [origin])]);
}

/** Whether colours need a legend, since the rows are named after something else. */
export function hasGroups({ study, seriesFactors }: Design): boolean {
  return study.factors.length > seriesFactors.length;
}

/** Each cell's mean and interval, with the overall ones first. */
export function cellRows(design: Design): Rows {
  const { study, cells, seriesFactors } = design;
  const notation = meanNotation(study);
  const named = hasGroups(design) ? study.factors.filter((factor) => !seriesFactors.includes(factor)) : seriesFactors;
  const groups = new Map<string, Group>();
  cells.forEach((cell, index) => {
    const isOverall = index >= study.cells.length;
    const levels = labelIn(cell, named);
    const label = isOverall ? overallLabel(levels) : levels || "All items";
    const group = groups.get(keyIn(cell, named)) ?? { label: shortened(label), isBold: isOverall, lines: [] };
    groups.set(keyIn(cell, named), group);
    const figure = estimateText(cell.mean, cell, notation);
    group.lines.push({
      mark: keyOf("cell", index),
      name: `${isOverall ? overallLabel(cell.label) : cell.label || label}: ${figure}`,
      points: cell.mean === null ? [] : [{ series: seriesOf(design, cell), value: cell.mean }],
      low: cell.low,
      high: cell.high,
      dots: [],
      figure,
    });
  });
  const sorted = [...groups.values()].sort((a, b) => Number(b.isBold) - Number(a.isBold));
  const ends = cells.flatMap(({ mean, low, high }) => [mean, low, high]);
  return {
    title: axisTitle(study),
    groups: firstGroups(sorted),
    range: measureRange(study, ends),
    notation,
    origin: originOf(study),
  };
}
