import { proseGlyphs, type Glyph } from "../../parts/layout/glyphs";
import { counted } from "../../parts/layout/numbers";
import { glyphsWidth, type Font, type Measure } from "../../parts/layout/type";

const mostLines = 4;
const graphemes = new Intl.Segmenter();

/** Breaks at a single space if there is one, and else between characters. What exceeds four lines is counted. */
export function wrapLabel(text: string, room: number, font: Font, measure: Measure): Glyph[][] {
  const fits = (line: string) => glyphsWidth(proseGlyphs(line), font, measure) <= room;
  const lines: Glyph[][] = [];
  let rest = text;
  while (!fits(rest)) {
    if (lines.length === mostLines - 1)
      return [...lines, [{ kind: "tag", text: counted(Array.from(rest).length, "more character") }]];
    let end = 0;
    for (const { index, segment } of graphemes.segment(rest)) {
      if (end > 0 && !fits(rest.slice(0, index + segment.length))) break;
      end = index + segment.length;
    }
    const words = /^(.*\S) (?=\S)/s.exec(rest.slice(0, end + 2))?.[1];
    lines.push(proseGlyphs(words ?? rest.slice(0, end)));
    rest = rest.slice(words ? words.length + 1 : end);
  }
  return [...lines, proseGlyphs(rest)];
}
