// A study's whole picture: its means or its items, over the differences.
import type { Study } from "../../api/types";
import { counted } from "../../parts/layout/numbers";
import type { Measure } from "../../parts/layout/type";
import { cellRows, hasGroups } from "./cell-rows";
import { seriesIn, type Design, type Series } from "./design";
import { differenceRows, type Differences } from "./difference-rows";
import { itemRows, mostItemRows, type ItemRows } from "./item-rows";
import { layOutRegions, type RegionPlot } from "./region-plot";
import { columnsFor, countLines, type Columns, type Rows } from "./rows";
import { correlationsIn, layOutScatters, type Scatter } from "./scatter";

export type PictureName = "means" | "items";

export interface Figure {
  /** One of these three is there. */
  regions?: RegionPlot;
  cells?: Rows;
  items?: ItemRows;
  scatters: Scatter[];
  legend: Series[];
  differences: Differences;
  columns: Columns;
  /** As sentences. */
  leftOut: string[];
}

/** The titles, the legend, the regions' names and the axis of the differences. */
const aroundRegions = 156;

/** Items come first where they are what is asked about, and not a sample from which a mean is estimated. */
export function suitedPicture({ correlations, measure, items, cells }: Study): PictureName {
  const isOfAnswers = measure.startsWith("log_");
  return items.length > 1 && (correlations.length > 0 || isOfAnswers || (cells.length === 1 && measure === "surprisal"))
    ? "items"
    : "means";
}

interface Options {
  picture: PictureName;
  /** The index of the region whose differences and items are drawn, or −1. */
  region: number;
  width: number;
  /** What a plot of regions tries to stay within, with its differences. */
  height: number;
  measure: Measure;
}

const notDrawn = (count: number, thing: string) =>
  count > 0 && `${counted(count, `more ${thing} is`, `more ${thing}s are`)} only in the table.`;

export function layOutFigure(design: Design, { picture, region, width, height, measure }: Options): Figure {
  const differences = differenceRows(design, region);
  const isOfItems = picture === "items";
  const room = height - aroundRegions - differences.lineHeight * differences.groups.length;
  const regions = (!isOfItems && layOutRegions(design, width, room, measure)) || undefined;
  const cells = isOfItems || regions ? undefined : cellRows(design);
  const items = isOfItems ? itemRows(design, region, width, measure) : undefined;
  const scatters = isOfItems ? layOutScatters(design, region, width, measure) : [];
  const hasDots = differences.groups.some(({ lines }) => lines[0]?.dots.length);
  const leftOut = [
    regions?.undrawnPanels && `The cells of ${counted(regions.undrawnPanels, "more panel")} are only in the table.`,
    cells && notDrawn(design.cells.length - countLines(cells.groups), "cell"),
    items && notDrawn(items.undrawnCells, "cell"),
    items && notDrawn(correlationsIn(design, region).length - scatters.length, "correlation"),
    items?.sortedBy && `Items are sorted by “${items.sortedBy}”.`,
    items &&
      items.count > mostItemRows &&
      `The rows are ${mostItemRows} of ${counted(items.count, "item")}, at even steps from the highest to the lowest.`,
    notDrawn(differences.count - differences.groups.length, "difference"),
    hasDots && "Grey dots are the items’ own differences.",
    differences.dotsBeyond && `${counted(differences.dotsBeyond, "dot lies", "dots lie")} beyond the axis.`,
  ];
  return {
    regions,
    cells,
    items,
    scatters,
    legend: items?.legend ?? (hasGroups(design) ? seriesIn(design) : []),
    differences,
    columns: columnsFor([...(cells?.groups ?? []), ...differences.groups], width, measure),
    leftOut: leftOut.flatMap((sentence) => sentence || []),
  };
}
