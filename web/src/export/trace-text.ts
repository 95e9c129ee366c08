// Text goes where the browser put it, a word at a time, so another font can shift a word but not a line.
import { readsRightToLeft } from "../parts/layout/glyphs";
import { paint } from "./paint";
import { element, escapeXml, type Attributes } from "./xml";

export interface TextRun {
  text: string;
  box: DOMRect;
  /** The edge that stays in place under another font. */
  anchor: "start" | "middle" | "end";
  inRightToLeft: boolean;
  font: Attributes;
  fill: Attributes | null;
  halo: Attributes | null;
}

type Fragment = Pick<TextRun, "text" | "box">;

/** Inter's ascent, as a share of its ascent and descent, which are the height of a run's box. */
const baselineShare = 0.8;

function union(one: DOMRect, other: DOMRect): DOMRect {
  const left = Math.min(one.left, other.left);
  return new DOMRect(left, one.top, Math.max(one.right, other.right) - left, one.height);
}

const onOneLine = (one: DOMRect, other: DOMRect) => Math.abs(one.top - other.top) < 1;

function wordsOf(node: Text, range: Range): Fragment[] {
  function boxesOf(start: number, text: string): DOMRect[] {
    range.setStart(node, start);
    range.setEnd(node, start + text.length);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  }
  return [...node.data.matchAll(/\S+/g)].flatMap(({ 0: text, index: start }) => {
    const boxes = boxesOf(start, text);
    if (boxes.length < 2) return boxes.map((box) => ({ text, box }));
    // The word is broken over lines, as Chinese is, or changes direction.
    const parts = new Map<DOMRect, string>();
    for (const { segment, index } of new Intl.Segmenter().segment(text)) {
      const own = boxesOf(start + index, segment).at(-1);
      const middle = own ? own.x + own.width / 2 : NaN;
      const box = boxes.find((box) => own && onOneLine(box, own) && box.left <= middle && middle <= box.right);
      if (box) parts.set(box, (parts.get(box) ?? "") + segment);
    }
    return [...parts].map(([box, text]) => ({ text, box }));
  });
}

function joinWhere<Part extends Fragment>(parts: Part[], between: string, test: (one: Part, next: Part) => boolean) {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (!last || !test(last, part)) joined.push({ ...part });
    else Object.assign(last, { text: last.text + between + part.text, box: union(last.box, part.box) });
  }
  return joined;
}

const hasRightToLeft = (text: string) => /\P{ASCII}/u.test(text) && Array.from(text).some(readsRightToLeft);

export function traceText(node: Text, style: CSSStyleDeclaration, range: Range): TextRun[] {
  if (!node.data.trim()) return [];
  const inSvg = node.parentNode instanceof SVGElement;
  const haloWidth = parseFloat(style.webkitTextStrokeWidth);
  const words = wordsOf(node, range);
  // Words that share their block with nothing else have nothing to line up with, and are easier to edit as lines.
  const alone = (inSvg || style.display === "block") && node.parentNode?.childNodes.length === 1;
  const asLines = alone && !hasRightToLeft(node.data);
  const look = {
    anchor: inSvg ? (style.textAnchor as TextRun["anchor"]) : style.textAlign === "right" ? "end" : "start",
    inRightToLeft: style.direction === "rtl" && !asLines,
    font: {
      "font-size": parseFloat(style.fontSize),
      "font-weight": style.fontWeight === "400" ? undefined : style.fontWeight,
      "font-style": style.fontStyle === "normal" ? undefined : style.fontStyle,
      style: style.fontVariantNumeric === "normal" ? undefined : `font-variant-numeric:${style.fontVariantNumeric}`,
    },
    fill: paint("fill", inSvg ? style.fill : style.color),
    halo: haloWidth ? { ...paint("stroke", style.webkitTextStrokeColor), "stroke-width": haloWidth } : null,
  } as const;
  const fragments = asLines ? joinWhere(words, " ", (one, next) => onOneLine(one.box, next.box)) : words;
  return fragments.map((fragment) => ({ ...fragment, ...look }));
}

/** Punctuation on its own takes the direction of its paragraph. */
function runsRightToLeft({ text, inRightToLeft }: Pick<TextRun, "text" | "inRightToLeft">): boolean {
  return hasRightToLeft(text) || (inRightToLeft && !/[\p{L}\p{N}]/u.test(text));
}

/** The tokens of a word are separate elements, but must be shaped together, above all in Arabic. */
export function joinPieces(runs: TextRun[]): TextRun[] {
  const lookOf = (run: TextRun) => JSON.stringify([run.font, run.fill, run.halo, runsRightToLeft(run)]);
  return joinWhere(runs, "", (one, next) => {
    const gap = runsRightToLeft(next) ? one.box.left - next.box.right : next.box.left - one.box.right;
    return onOneLine(one.box, next.box) && Math.abs(gap) < 0.5 && lookOf(one) === lookOf(next);
  });
}

export function textElement({ text, box, font, ...run }: TextRun, colours: Attributes | null): string {
  const rightToLeft = runsRightToLeft({ text, ...run });
  // Programs disagree on which end is the start of right-to-left text.
  const anchor = rightToLeft ? "middle" : run.anchor;
  const place = {
    x: box.x + box.width * { start: 0, middle: 0.5, end: 1 }[anchor],
    y: box.y + box.height * baselineShare,
    textLength: box.width,
    lengthAdjust: "spacingAndGlyphs",
    "text-anchor": anchor === "start" ? undefined : anchor,
    direction: rightToLeft ? "rtl" : undefined,
  };
  return element("text", { ...place, ...font, ...colours }, escapeXml(text));
}
