import { drawnStart, type Mark, type Shade } from "./marks";
import type { Stretch } from "./walk";

export interface MarkedLine {
  stretches: { text: string; shade?: Shade; inRegion?: true }[];
  /** Of the line break that ends it. */
  breakShade?: Shade;
}

/** Cuts a text at its line breaks and at the edges of its marks, which are in order, and of its region. */
export function markedLines(text: string, marks: Mark[], region?: Stretch | null): MarkedLine[] {
  let line: MarkedLine = { stretches: [] };
  const lines = [line];
  let done = 0;
  function takeUpTo(end: number, shade?: Shade) {
    for (const edge of region ? [region.from, region.to] : []) if (done < edge && edge < end) takeUpTo(edge, shade);
    const inRegion = !!region && region.from <= done && done < region.to;
    for (const [index, part] of text.slice(done, end).split("\n").entries()) {
      if (index) {
        line.breakShade = shade;
        lines.push((line = { stretches: [] }));
      }
      if (part) line.stretches.push({ text: part, shade, ...(inRegion && { inRegion }) });
    }
    done = Math.max(done, end);
  }
  for (const { from, to, shade } of marks) {
    takeUpTo(drawnStart(text.slice(from, to), from));
    takeUpTo(to, shade);
  }
  takeUpTo(text.length);
  return lines;
}
