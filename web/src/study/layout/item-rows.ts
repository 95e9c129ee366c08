// A row for each item, sorted, in as many columns as fit.
import type { Measure } from "../../parts/layout/type";
import { measureRange, originOf } from "./cell-rows";
import { itemLabel, labelIn, levelIndex, mostSeries, seriesOf, type Design, type Series } from "./design";
import { axisTitle, itemText, meanNotation } from "./figures";
import { valueIn } from "./items";
import { keyOf } from "./marks";
import { columnsFor, shortened, type Columns, type Group, type Rows } from "./rows";

export const mostItemRows = 120;
const fewestInColumn = 12;
const narrowestPlot = 170;
export const columnGap = 16;

export interface ItemRows {
  /** Read down each in turn. */
  parts: Rows[];
  columns: Columns;
  legend: Series[];
  /** The cell whose values give the order, if several are drawn. */
  sortedBy: string;
  /** Names the region, to follow a title. */
  place: string;
  count: number;
  undrawnCells: number;
}

/** Evenly spaced places among `count`, with both ends. */
export function evenPlaces(count: number, most: number): number[] {
  const kept = Math.min(count, most);
  return Array.from({ length: kept }, (_, place) => (kept < 2 ? 0 : Math.round((place * (count - 1)) / (kept - 1))));
}

export function itemRows(design: Design, region: number, width: number, measure: Measure): ItemRows {
  const { study } = design;
  // Where groups part the items, only the overall cells have them all. A single one would hide the groups for nothing.
  const showsGroups = study.overall?.cells.length === 1 && study.cells.length <= mostSeries;
  const source = showsGroups ? study.cells : (study.overall?.cells ?? study.cells);
  const inRegion = source.filter((cell) => !design.region || levelIndex(cell, design.region) === region);
  const filled = inRegion.filter(({ values }) => values.length);
  const cells = filled.slice(0, mostSeries);
  const own = cells.map((cell) => seriesOf(design, cell));
  const series = cells.map((_, place) => (new Set(own).size === cells.length ? (own[place] ?? place) : place));

  const named = study.factors.filter((factor) => factor !== design.region);

  const order = new Map<number, number>();
  for (const { values } of cells.toReversed()) for (const { item, value } of values) order.set(item, value);
  const sorted = [...order].sort(([, a], [, b]) => b - a).map(([item]) => item);
  const groups = evenPlaces(sorted.length, mostItemRows).map((place): Group => {
    const item = sorted[place] ?? 0;
    const found = cells.flatMap((cell, index) => {
      const value = valueIn(cell, item);
      return value ? { series: series[index] ?? null, value: value.value, text: itemText(study, value) } : [];
    });
    const label = shortened(itemLabel(study, item), 60);
    const name = `${label}: ${found.map(({ text }) => text).join(", ")}`;
    const line = { mark: keyOf("item", item), name, points: found, low: null, high: null, dots: [], figure: "" };
    return { label, lines: [line] };
  });

  const labelWidth = columnsFor(groups, width, measure, 0.5).label;
  const fitting = Math.floor((width + columnGap) / (labelWidth + narrowestPlot + columnGap));
  const count = Math.max(1, Math.min(fitting, Math.ceil(groups.length / fewestInColumn)));
  const plot = Math.floor((width - (count - 1) * columnGap) / count) - labelWidth;
  const length = Math.ceil(groups.length / count);
  const values = groups.flatMap(({ lines }) => lines.flatMap(({ points }) => points.map(({ value }) => value)));
  const axis = { range: measureRange(study, values), notation: meanNotation(study), origin: originOf(study) };
  return {
    parts: Array.from({ length: count }, (_, part) => ({
      title: axisTitle(study),
      groups: groups.slice(part * length, (part + 1) * length),
      ...axis,
    })).filter((part) => part.groups.length),
    columns: { label: labelWidth, plot, figure: 0 },
    legend:
      cells.length > 1 ? cells.map((cell, place) => ({ index: series[place] ?? 0, label: labelIn(cell, named) })) : [],
    sortedBy: cells.length > 1 && !showsGroups ? labelIn(cells[0], named) : "",
    place: design.region ? `, at ${design.region.labels[region] ?? ""}` : "",
    count: sorted.length,
    undrawnCells: filled.length - cells.length,
  };
}
