import { appendGlyph, type Glyph } from "./glyphs";

export interface Font {
  size: number;
  weight: number;
}

/** The width of a text, in pixels. */
export type Measure = (text: string, font: Font) => number;

/** Layout measures with these and the views draw with them, so they are stated once. */
export const fonts = {
  word: { size: 15, weight: 400 },
  bestWord: { size: 15, weight: 600 },
  droppedWord: { size: 13.5, weight: 400 },
  note: { size: 12, weight: 400 },
  percent: { size: 12, weight: 400 },
} satisfies Record<string, Font>;

export const markWidthEm = 0.8;
export const tagPadding = 4;
export const tagMargin = 1;

export function glyphsWidth(glyphs: Glyph[], font: Font, measure: Measure): number {
  return glyphs.reduce(appendGlyph, []).reduce((width, glyph) => {
    if (glyph.kind === "text") return width + measure(glyph.text, font);
    if (glyph.kind === "mark") return width + markWidthEm * font.size;
    return width + measure(glyph.text, fonts.note) + 2 * (tagPadding + tagMargin);
  }, 0);
}
