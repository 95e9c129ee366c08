import { proseGlyphs, type Glyph } from "../../parts/layout/glyphs";
import { glyphsWidth, type Font, type Measure } from "../../parts/layout/type";
import type { LabelPiece } from "../../api/types";
import type { Label, LabelLine } from "./picture";
import type { Stop } from "./scene";

/** One object for each size, because widths are remembered by font. */
const fontsBySize = new Map<number, Font>();

export function wordFont(size: number): Font {
  const font = fontsBySize.get(size) ?? { size, weight: 400 };
  fontsBySize.set(size, font);
  return font;
}

const variantFont = wordFont(12.5);
const lineHeight = (font: Font) => Math.ceil(1.2 * font.size);
/** Below this share, other wordings are only underlined, or among many outputs every word would have a sign. */
const leastSignedShare = 0.1;
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** A part of a label that is never broken. */
export interface Cell {
  spaced: boolean;
  glyphs: Glyph[];
  varied: boolean;
  /** From the bottom up. */
  above: { glyphs: Glyph[]; variant: boolean }[];
  width: number;
}

const space: Glyph = { kind: "text", text: " " };

/** Sets the words of one node in one font. */
export class Typesetter {
  constructor(
    private readonly font: Font,
    private readonly measure: Measure,
  ) {}

  /** No cell is wider than `widest`. */
  cells(stop: Stop, widest: number): Cell[] {
    return stop.pieces.flatMap((piece, index) => {
      const varied = piece.others > 0;
      const sign = varied && piece.others >= leastSignedShare * stop.count ? "/…" : "";
      const texts = piece.texts.map((text, place) =>
        place === piece.texts.length - 1 ? text.replace(/(?=[.,;:!?]*$)/, sign) : text,
      );
      const cells = texts.length > 1 ? [this.stacked({ ...piece, texts }, widest)] : this.words(texts[0] ?? "", widest);
      const mark = piece.gap === "\n" ? "newline" : index === 0 && stop.joined ? "join" : undefined;
      return cells.map((cell, place) => {
        if (place) return { ...cell, varied };
        const glyphs: Glyph[] = mark ? [{ kind: "mark", name: mark }, ...cell.glyphs] : cell.glyphs;
        return { ...cell, glyphs, varied, spaced: piece.gap !== "", width: Math.max(cell.width, this.width(glyphs)) };
      });
    });
  }

  /** How many of the first cells fit on a line. */
  fitting(cells: Cell[], room: number): number {
    let used = 0;
    const over = cells.findIndex(
      (cell, index) => (used += cell.width + (index && cell.spaced ? this.width([space]) : 0)) > room,
    );
    return over < 0 ? cells.length : over;
  }

  /** On one line, with variants stacked over their words. */
  line(cells: Cell[]): Label {
    const lines: LabelLine[] = [];
    let run: LabelLine | undefined;
    let end = 0;
    for (const cell of cells) {
      const gap = cell.spaced && lines.length ? [space] : [];
      const x = end + this.width(gap);
      if (run) run.spans.push(...gap.map((glyph) => ({ glyphs: [glyph], varied: false })));
      else lines.push((run = this.emptyLine(x, 0, this.font)));
      run.spans.push({ glyphs: cell.glyphs, varied: cell.varied });
      run.width = this.width(run.spans.flatMap((span) => span.glyphs));
      end = run.x + run.width;

      let rise = run.height;
      for (const { glyphs, variant } of cell.above) {
        const font = variant ? variantFont : this.font;
        const width = glyphsWidth(glyphs, font, this.measure);
        lines.push({ ...this.emptyLine(x, rise, font), variant, width, spans: [{ glyphs, varied: false }] });
        rise += lineHeight(font);
        // The next word must clear a variant that is wider than the word under it.
        if (x + width > end) [end, run] = [x + width, undefined];
      }
    }
    return { lines, width: end, height: Math.max(0, ...lines.map((line) => line.rise + line.height)) };
  }

  /** On as few lines as fit `widest`, all of about one length. */
  paragraph(cells: Cell[], widest: number): Label {
    let parts = this.broken(cells, widest);
    for (let room = widest - 8; parts.length > 1 && room > 0; room -= 8) {
      const narrower = this.broken(cells, room);
      if (narrower.length > parts.length) break;
      parts = narrower;
    }
    const label: Label = { lines: [], width: 0, height: 0 };
    for (const { lines, width, height } of parts.map((part) => this.line(part)).reverse()) {
      label.lines.unshift(...lines.map((line) => ({ ...line, rise: line.rise + label.height })));
      label.width = Math.max(label.width, width);
      label.height += height;
    }
    return label;
  }

  private width(glyphs: Glyph[]): number {
    return glyphsWidth(glyphs, this.font, this.measure);
  }

  private emptyLine(x: number, rise: number, font: Font): LabelLine {
    return { x, rise, font, width: 0, height: lineHeight(font), variant: false, spans: [] };
  }

  private broken(cells: Cell[], room: number): Cell[][] {
    const parts: Cell[][] = [];
    for (const left = [...cells]; left.length;) parts.push(left.splice(0, Math.max(1, this.fitting(left, room))));
    return parts;
  }

  /** A word that is too wide, as a sentence of Chinese may be, can break after any character. */
  private words(text: string, widest: number): Cell[] {
    const cell = (part: string, spaced: boolean): Cell => {
      const glyphs = proseGlyphs(part);
      return { glyphs, spaced, varied: false, above: [], width: this.width(glyphs) };
    };
    return text.split(/(?<=\S) (?=\S)/).flatMap((word) => {
      const whole = cell(word, true);
      if (whole.width <= widest) return [whole];
      return Array.from(graphemes.segment(word), ({ segment, index }) => cell(segment, index === 0));
    });
  }

  private stacked({ texts }: LabelPiece, widest: number): Cell {
    const [base, ...above] = texts.flatMap((text, index) =>
      this.broken(this.words(text, widest), widest)
        .reverse()
        .map((part) => ({
          glyphs: part.flatMap((cell, place) => (place && cell.spaced ? [space, ...cell.glyphs] : cell.glyphs)),
          variant: index > 0,
        })),
    );
    const glyphs = base?.glyphs ?? [];
    const widths = above.map((line) => glyphsWidth(line.glyphs, line.variant ? variantFont : this.font, this.measure));
    return { glyphs, spaced: true, varied: false, above, width: Math.max(this.width(glyphs), ...widths) };
  }
}
