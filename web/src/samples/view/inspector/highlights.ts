import type { GraphPath } from "../../../api/types";
import { appendGlyph, isPlain, textGlyphs, type Glyph } from "../../../parts/layout/glyphs";

export type Span = [start: number, end: number];

export interface Stretch {
  text: string;
  found: boolean;
  selected: boolean;
}

export const excerptLength = 600;
const leadIn = 150;

/** Plain text in any case: no character of a search is special. */
export function searchPattern(search: string): RegExp {
  return new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
}

export function foundSpans(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(new RegExp(pattern, "giu"))].map((match) => [match.index, match.index + match[0].length]);
}

/** Where an output has its own words for these nodes. */
export function nodeSpans(path: GraphPath, nodes: readonly number[]): Span[] {
  let end = 0;
  return path.steps.flatMap(({ node, text }): Span[] => {
    end += text.length;
    const start = end - text.trimStart().length;
    return nodes.includes(node) ? [[start, start + text.trim().length]] : [];
  });
}

/** The part of a long text that the list shows, which has the first highlight in it. */
export function excerpt(text: string, highlights: Span[]): Span {
  if (text.length <= excerptLength) return [0, text.length];
  const first = highlights.reduce((least, [start]) => Math.min(least, start), highlights[0]?.[0] ?? 0);
  const start = first < excerptLength - leadIn ? 0 : first - leadIn;
  const wholeCharacter = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  return [wholeCharacter(start), Math.min(text.length, wholeCharacter(start + excerptLength))];
}

/** The `shown` part of `text`, cut wherever a highlight begins or ends. */
export function stretches(text: string, shown: Span, found: Span[], selected: Span[]): Stretch[] {
  const inside = [...found, ...selected].flat().filter((at) => at > shown[0] && at < shown[1]);
  const cuts = [...new Set([...shown, ...inside])].sort((first, second) => first - second);
  const covers = (spans: Span[], at: number) => spans.some(([start, end]) => start <= at && at < end);
  return cuts.slice(0, -1).map((start, index) => ({
    text: text.slice(start, cuts[index + 1]),
    found: covers(found, start),
    selected: covers(selected, start),
  }));
}

/** Spaces stay as they are, so that lines wrap. Line breaks are marked, and a run of them breaks the line once. */
export function runningGlyphs(text: string): Glyph[] {
  if (isPlain(text)) return [{ kind: "text", text }];
  const isNewline = (glyph?: Glyph) => glyph?.kind === "mark" && glyph.name === "newline";
  return textGlyphs(text)
    .flatMap((glyph, index, all): Glyph[] => {
      if (glyph.kind === "mark" && glyph.name === "space") return [{ kind: "text", text: " " }];
      return isNewline(glyph) && !isNewline(all[index + 1]) ? [glyph, { kind: "text", text: "\n" }] : [glyph];
    })
    .reduce(appendGlyph, []);
}
