// Each series' mean from region to region, in a panel for each level of any further factor.
import type { Measure } from "../../parts/layout/type";
import { keyIn, labelIn, levelIndex, seriesOf, type Design } from "./design";
import { estimateText, meanNotation } from "./figures";
import { keyOf } from "./marks";
import { boldRowFont, shortened } from "./rows";
import { linearScale, rangeOf, type Scale } from "./scale";

export const axisWidth = 36;
export const mostPanels = 8;
const narrowestRegion = 56;
const margin = 8;

interface Point {
  mark: string;
  name: string;
  x: number;
  y: number;
  /** The path of its interval. */
  interval: string;
}

export interface RegionPlot {
  width: number;
  height: number;
  regionWidth: number;
  regions: { label: string; example: string }[];
  /** Where a word is wider than its region, the names take turns in two rows, and have twice the width. */
  isStaggered: boolean;
  scale: Scale;
  panels: { title: string; lines: { series: number; path: string; points: Point[] }[] }[];
  undrawnPanels: number;
}

/** Null if the study has no regions, or more than have room. The panels share `room`, where it is enough. */
export function layOutRegions(design: Design, width: number, room: number, measure: Measure): RegionPlot | null {
  const { study, region, groupFactors } = design;
  const regionWidth = (width - axisWidth) / (region?.levels.length ?? 1);
  if (!region || regionWidth < narrowestRegion) return null;

  const byPanel = new Map<string, number[]>();
  study.cells.forEach((cell, index) => {
    const key = keyIn(cell, groupFactors);
    byPanel.set(key, [...(byPanel.get(key) ?? []), index]);
  });
  const drawn = [...byPanel.values()].slice(0, mostPanels);
  const height = Math.round(Math.min(380, Math.max(drawn.length > 1 ? 130 : 180, room / drawn.length)));
  const notation = meanNotation(study);
  const range = rangeOf([0, ...study.cells.flatMap(({ mean, low, high }) => [mean, low, high])]);
  const scale = linearScale(range, [height - margin, margin], 32, notation);
  const seriesCount = design.seriesFactors.reduce((count, { levels }) => count * levels.length, 1);
  const step = Math.min(12, (0.7 * regionWidth) / seriesCount);

  const panels = drawn.map((indices) => {
    const bySeries = new Map<number, Point[]>();
    for (const index of indices) {
      const cell = study.cells[index];
      if (!cell || cell.mean === null) continue;
      const series = seriesOf(design, cell) ?? 0;
      const x = axisWidth + (levelIndex(cell, region) + 0.5) * regionWidth + (series - (seriesCount - 1) / 2) * step;
      const point = {
        mark: keyOf("cell", index),
        name: `${cell.label}: ${estimateText(cell.mean, cell, notation)}`,
        x,
        y: scale.at(cell.mean),
        interval: `M${x} ${scale.at(cell.low ?? cell.mean)}V${scale.at(cell.high ?? cell.mean)}`,
      };
      bySeries.set(series, [...(bySeries.get(series) ?? []), point]);
    }
    const lines = [...bySeries].map(([series, points]) => {
      points.sort((a, b) => a.x - b.x);
      return { series, points, path: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` };
    });
    return { title: labelIn(study.cells[indices[0] ?? 0], groupFactors), lines };
  });
  const words = region.labels.flatMap((label) => label.split(" "));
  const isStaggered = words.some((word) => measure(word, boldRowFont) > regionWidth - 6);
  const regions = region.labels.map((label, index) => ({
    label: shortened(label, isStaggered ? Math.floor(regionWidth / 4) : 40),
    example: isStaggered ? "" : shortened(region.examples?.[index]?.trim() ?? "", Math.floor(regionWidth / 4)),
  }));
  return {
    width,
    height,
    regionWidth,
    regions,
    isStaggered,
    scale,
    panels,
    undrawnPanels: byPanel.size - drawn.length,
  };
}
