// Surprisal word by word: a panel for each model, over a line of words for each row. It wraps into bands, like text.
import { proseGlyphs, readsRightToLeft, type Glyph } from "../../../parts/layout/glyphs";
import { glyphsWidth, type Font, type Measure } from "../../../parts/layout/type";
import { alignWords } from "./align-words";
import type { PlottedWord } from "./word-series";
import { tickStep } from "../../../parts/layout/numbers";

export const plotFonts = {
  word: { size: 13, weight: 400 },
  regionWord: { size: 13, weight: 650 },
} satisfies Record<string, Font>;

export const lineHeight = 19;
export const axisWidth = 34;
/** Room for a panel's name. */
export const titleHeight = 30;
export const mostPlottedWords = 200;

const wordGap = 14;
const [narrowestColumn, widestStretch] = [40, 110];
const longestWord = 24;
/** Rows that begin alike have equal values, and would hide each other. */
const dodge = 5.5;

export interface Dot {
  row: number;
  x: number;
  y: number;
  word: string;
  bits: number;
}

export interface Panel {
  top: number;
  ticks: { y: number; text: string }[];
  lines: { row: number; path: string }[];
  dots: Dot[];
}

export interface WordLabel {
  /** Of its middle. */
  x: number;
  row: number;
  glyphs: Glyph[];
  inRegion: boolean;
  /** Every row has it here. */
  isShared: boolean;
}

export interface PlotBand {
  left: number;
  right: number;
  panels: Panel[];
  wordsTop: number;
  words: WordLabel[];
  regions: { left: number; right: number }[];
  height: number;
}

export interface WordPlot {
  width: number;
  rightToLeft: boolean;
  bands: PlotBand[];
}

interface Cell {
  word: PlottedWord;
  glyphs: Glyph[];
}

interface MeasuredColumn {
  cells: (Cell | null)[];
  width: number;
}

export interface PlotSettings {
  width: number;
  panelHeight: number;
  modelCount: number;
  measure: Measure;
}

const graphemes = new Intl.Segmenter();

function labelGlyphs(text: string): Glyph[] {
  const parts = Array.from(graphemes.segment(text.slice(0, 20 * longestWord)), ({ segment }) => segment);
  return proseGlyphs(parts.length > longestWord ? `${parts.slice(0, longestWord - 1).join("")}…` : text);
}

function measuredColumns(series: PlottedWord[][], measure: Measure): MeasuredColumn[] {
  const widthOf = ({ word, glyphs }: Cell) =>
    wordGap + glyphsWidth(glyphs, word.inRegion ? plotFonts.regionWord : plotFonts.word, measure);
  return alignWords(series).map((column) => {
    const cells = column.map((place, row) => {
      const word = series[row]?.[place ?? -1];
      return word ? { word, glyphs: labelGlyphs(word.text) } : null;
    });
    return { cells, width: Math.max(narrowestColumn, ...cells.flatMap((cell) => (cell ? widthOf(cell) : []))) };
  });
}

const totalWidth = (columns: MeasuredColumn[]) => columns.reduce((sum, { width }) => sum + width, 0);

function wrapped(columns: MeasuredColumn[], room: number): MeasuredColumn[][] {
  const bands: MeasuredColumn[][] = [];
  for (const column of columns) {
    const band = bands.at(-1);
    if (band && totalWidth(band) + column.width <= room) band.push(column);
    else bands.push([column]);
  }
  return bands;
}

/** As few bands as the room allows, of like lengths, so that the last is not a stub. */
function balanced(columns: MeasuredColumn[], room: number): MeasuredColumn[][] {
  const fewest = wrapped(columns, room).length;
  let length = totalWidth(columns) / Math.max(1, fewest);
  while (length < room && wrapped(columns, length).length > fewest) length += 8;
  return wrapped(columns, Math.min(room, length));
}

/** Widens the narrowest first, so that words are as evenly spaced as the room allows. */
function evened(bands: MeasuredColumn[][], room: number): MeasuredColumn[][] {
  const atLeast = (least: number) =>
    bands.map((columns) => columns.map((column) => ({ ...column, width: Math.max(least, column.width) })));
  let least = widestStretch;
  while (least > narrowestColumn && atLeast(least).some((columns) => totalWidth(columns) > room)) least--;
  return atLeast(least);
}

/** Round values from zero, which every panel shares. */
function tickValues(values: number[], panelHeight: number): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const step = tickStep(Math.max(1, ((high - low) * 22) / panelHeight));
  // Rounding can leave a corrected value a hair below zero.
  const [first, last] = [Math.floor(low / step + 0.02), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

type PlacedColumn = MeasuredColumn & { x: number };

function panelOf(columns: PlacedColumn[], model: number, ticks: number[], height: number): Panel {
  const top = model * (titleHeight + height) + titleHeight;
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const y = (bits: number) => top + (height * (high - bits)) / (high - low);
  const rowCount = columns[0]?.cells.length ?? 0;
  const panel: Panel = {
    top,
    ticks: ticks.map((bits) => ({ y: y(bits), text: String(bits).replace("-", "−") })),
    lines: [],
    dots: [],
  };
  for (let row = 0; row < rowCount; row++) {
    let [path, isBroken] = ["", true];
    for (const column of columns) {
      const word = column.cells[row]?.word;
      // A line passes over a column where its row has no word, but breaks at a word with no value.
      if (!word) continue;
      const bits = word.bits[model] ?? null;
      if (bits !== null) {
        const dot = { row, x: column.x + dodge * (row - (rowCount - 1) / 2), y: y(bits), word: word.text, bits };
        panel.dots.push(dot);
        path += `${isBroken ? "M" : "L"}${dot.x.toFixed(1)} ${dot.y.toFixed(1)}`;
      }
      isBroken = bits === null;
    }
    if (path.includes("L")) panel.lines.push({ row, path });
  }
  return panel;
}

function labelsOf({ cells, x }: PlacedColumn): WordLabel[] {
  const isShared = cells.length > 1 && cells.every((cell) => cell && cell.word.text === cells[0]?.word.text);
  return cells.flatMap((cell, row) =>
    cell ? { x, row, glyphs: cell.glyphs, inRegion: cell.word.inRegion, isShared } : [],
  );
}

/** Neighbouring columns are shaded as one. */
function regionsOf(columns: PlacedColumn[]): PlotBand["regions"] {
  const regions: PlotBand["regions"] = [];
  for (const { cells, x, width } of columns.toSorted((a, b) => a.x - b.x)) {
    if (!cells.some((cell) => cell?.word.inRegion)) continue;
    const [last, left, right] = [regions.at(-1), x - width / 2, x + width / 2];
    if (last && left - last.right < 1) last.right = right;
    else regions.push({ left, right });
  }
  return regions;
}

export function layOutWordPlot(rows: PlottedWord[][], settings: PlotSettings): WordPlot {
  const { panelHeight, modelCount, measure } = settings;
  const series = rows.map((words) => words.slice(0, mostPlottedWords));
  const rightToLeft = readsRightToLeft(series[0]?.map(({ text }) => text).join(" ") ?? "");
  const room = settings.width - axisWidth;
  const bandsOfColumns = evened(balanced(measuredColumns(series, measure), room), room);
  const width = axisWidth + Math.max(0, ...bandsOfColumns.map(totalWidth));
  const values = series.flat().flatMap(({ bits }) => bits.filter((value) => value !== null));
  const ticks = tickValues(values, panelHeight);
  const wordsTop = modelCount * (titleHeight + panelHeight) + 10;

  const bands = bandsOfColumns.map((unplaced): PlotBand => {
    let used = 0;
    const columns = unplaced.map((column) => {
      const middle = (used += column.width) - column.width / 2;
      return { ...column, x: rightToLeft ? width - middle : axisWidth + middle };
    });
    return {
      left: rightToLeft ? width - used : axisWidth,
      right: rightToLeft ? width : axisWidth + used,
      panels: Array.from({ length: modelCount }, (_, model) => panelOf(columns, model, ticks, panelHeight)),
      wordsTop,
      words: columns.flatMap(labelsOf),
      regions: regionsOf(columns),
      height: wordsTop + series.length * lineHeight + 4,
    };
  });
  return { width, rightToLeft, bands };
}
