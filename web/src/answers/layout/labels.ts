import type { Answer } from "../../api/types";
import { proseGlyphs, type Glyph } from "../../parts/layout/glyphs";
import { counted } from "../../parts/layout/numbers";
import { glyphsWidth, type Font, type Measure } from "../../parts/layout/type";

const bare = (form: string) => form.trim().replace(/^an? /i, "");

/**
 * The answer, then any other word that is its likeliest form in some condition. A row that read only `waiter` would
 * mislead where most of its probability is that of `waitress`.
 */
export function rowLabel(inEachCondition: Answer[]): string {
  const text = inEachCondition[0]?.text ?? "";
  const words = new Map([[bare(text).toLowerCase(), text]]);
  for (const { forms } of inEachCondition) {
    const word = bare(forms[0]?.text ?? text);
    if (word && !words.has(word.toLowerCase())) words.set(word.toLowerCase(), word);
  }
  return [...words.values()].join(" / ");
}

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
