// Each correlation's items against its column, with the fitted line, and the names that have room.
import type { Correlation } from "../../api/types";
import { fonts, type Measure } from "../../parts/layout/type";
import { measureRange } from "./cell-rows";
import { itemLabel, seriesOf, type Design } from "./design";
import { correlationNotation, intervalText, meanNotation, numberText } from "./figures";
import { keyOf, regionOf } from "./marks";
import { shortened } from "./rows";
import { dotsPath, linearScale, padded, rangeOf, type Range, type Scale } from "./scale";

export const mostScatters = 6;
export const scatterGap = 16;
export const plotEdges = { left: 40, right: 20, top: 10, bottom: 40 };
const narrowest = 280;
const mostNamed = 300;
const [labelHeight, dotRadius] = [15, 3.5];

interface Point {
  item: number;
  x: number;
  y: number;
}

interface Box {
  left: number;
  right: number;
  y: number;
}

export interface Scatter {
  mark: string;
  title: string;
  figure: string;
  column: string;
  series: number | null;
  width: number;
  height: number;
  x: Scale;
  y: Scale;
  points: Point[];
  dots: string;
  line: string;
  labels: (Box & { item: number; text: string })[];
}

/** Names the points in turn, each at the first side where it covers no point, no name and not the line. */
function nameThose(points: Point[], nameOf: (item: number) => string, fits: (box: Box) => boolean, measure: Measure) {
  const labels: Scatter["labels"] = [];
  const covers = ({ left, right, y }: Box, other: Box, halfHeight: number) =>
    left < other.right && other.left < right && Math.abs(y - other.y) < labelHeight / 2 + halfHeight;
  const dots = points.map(({ x, y }) => ({ left: x - dotRadius, right: x + dotRadius, y }));
  for (const { item, x, y } of points) {
    const text = shortened(nameOf(item), 24);
    const width = measure(text, fonts.note);
    const [beside, above] = [dotRadius + 2, dotRadius + labelHeight / 2];
    const box = (
      [
        [x + beside, y],
        [x - beside - width, y],
        [x - width / 2, y - above],
        [x - width / 2, y + above],
      ] as const
    )
      .map(([left, y]) => ({ left, right: left + width, y }))
      .find(
        (box) =>
          fits(box) &&
          !dots.some((dot) => covers(box, dot, dotRadius - 1)) &&
          !labels.some((label) => covers({ ...box, left: box.left - 6, right: box.right + 6 }, label, labelHeight / 2)),
      );
    if (box) labels.push({ ...box, item, text });
  }
  return labels;
}

export function correlationsIn(design: Design, region: number): { index: number; fit: Correlation }[] {
  return design.study.correlations.flatMap((fit, index) =>
    regionOf(design, { kind: "correlation", index }) === region ? { index, fit } : [],
  );
}

export function layOutScatters(design: Design, region: number, room: number, measure: Measure): Scatter[] {
  const { study } = design;
  const drawn = correlationsIn(design, region).slice(0, mostScatters);
  const abreast = Math.max(1, Math.min(drawn.length === 4 ? 2 : drawn.length, Math.floor(room / narrowest)));
  const width = Math.floor((room - (abreast - 1) * scatterGap) / abreast);
  const height = abreast === 1 ? 340 : 270;
  const { left, right, top, bottom } = plotEdges;
  const values = drawn.flatMap(({ fit }) => study.cells[fit.cell]?.values.map(({ value }) => value) ?? []);
  const y = linearScale(padded(measureRange(study, values)), [height - bottom, top], 32, meanNotation(study));

  return drawn.map(({ index, fit }) => {
    const cell = study.cells[fit.cell];
    const known = (cell?.values ?? []).flatMap(({ item, value, covariates }) => {
      const number = covariates?.[fit.covariate] ?? null;
      return number === null ? [] : { item, number, value };
    });
    const ends = rangeOf(known.map(({ number }) => number));
    const x = linearScale(padded(ends), [left, width - right], 56, { ...correlationNotation, withSign: false });
    const points = known.map(({ item, number, value }) => ({ item, x: x.at(number), y: y.at(value) }));
    const [[x1, x2], [y1, y2]] = [ends.map(x.at), ends.map((end) => y.at(fit.intercept + fit.slope * end))] as [
      Range,
      Range,
    ];
    const lineAt = (at: number) => y1 + ((y2 - y1) * (at - x1)) / (x2 - x1);
    function fits(box: Box): boolean {
      const [first, second] = [lineAt(box.left) - box.y, lineAt(box.right) - box.y];
      const isClear = first * second > 0 && Math.min(Math.abs(first), Math.abs(second)) > labelHeight / 2 + 1;
      const isInside =
        box.left >= left + 2 && box.right <= width && box.y > top && box.y < height - bottom - labelHeight / 2;
      return isClear && isInside;
    }
    const farthestFirst = points.toSorted((a, b) => Math.abs(b.y - lineAt(b.x)) - Math.abs(a.y - lineAt(a.x)));
    return {
      mark: keyOf("correlation", index),
      title: study.cells.length > 1 ? shortened(cell?.label ?? "") : "",
      figure: `r = ${numberText(fit.estimate, { ...correlationNotation, withSign: false })} ${intervalText(fit, correlationNotation)}`,
      column: shortened(study.covariates[fit.covariate] ?? "", Math.floor(width / 9)),
      series: seriesOf(design, cell),
      width,
      height,
      x,
      y,
      points,
      dots: dotsPath(points),
      line: `M${x1} ${y1}L${x2} ${y2}`,
      labels:
        points.length > mostNamed ? [] : nameThose(farthestFirst, (item) => itemLabel(study, item), fits, measure),
    };
  });
}

/** The item whose dot is nearest, if one is within reach of a pointer. */
export function itemAt({ points }: Scatter, x: number, y: number): number | undefined {
  let [nearest, least]: [number | undefined, number] = [undefined, 12];
  for (const point of points) {
    const distance = Math.hypot(point.x - x, point.y - y);
    if (distance < least) [nearest, least] = [point.item, distance];
  }
  return nearest;
}
