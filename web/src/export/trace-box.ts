// What CSS paints around an HTML element, as far as the views use it: backgrounds, sharp shadows, rings and rules.
import { paint } from "./paint";
import { element, rounded, type Attributes } from "./xml";

export interface Painted {
  box: DOMRect;
  xml: string;
}

function spread({ x, y, width, height }: DOMRect, by: number, dx = 0, dy = 0): DOMRect {
  return new DOMRect(x + dx - by, y + dy - by, width + 2 * by, height + 2 * by);
}

function paintBox(box: DOMRect, style: CSSStyleDeclaration): Painted[] {
  const painted: Painted[] = [];
  const corner = style.borderTopLeftRadius;
  const radius = parseFloat(corner) * (corner.endsWith("%") ? box.width / 100 : 1);
  function rectangle(box: DOMRect, colours: Attributes | null) {
    const { x, y, width, height } = box;
    const rx = Math.min(radius, height / 2) || undefined;
    if (colours && width > 0) painted.push({ box, xml: element("rect", { x, y, width, height, rx, ...colours }) });
  }
  function ring(inner: DOMRect, colour: string, width: number) {
    const stroke = paint("stroke", colour);
    rectangle(spread(inner, width / 2), stroke && { fill: "none", ...stroke, "stroke-width": width });
  }

  const background = paint("fill", style.backgroundColor);
  for (const [, colour = "", lengths = "", inset] of style.boxShadow.matchAll(/(\w+\(.*?\))((?: \S+px)+)( inset)?/g)) {
    const [dx, dy, , by = 0] = lengths.trim().split(" ").map(parseFloat);
    if (inset) ring(spread(box, -by), colour, by);
    else if (background) rectangle(spread(box, by, dx, dy), paint("fill", colour));
    else if (by) ring(box, colour, by);
  }
  rectangle(box, background);
  if (style.outlineStyle !== "none")
    ring(spread(box, parseFloat(style.outlineOffset)), style.outlineColor, parseFloat(style.outlineWidth));

  const [top, bottom] = [parseFloat(style.borderTopWidth), parseFloat(style.borderBottomWidth)];
  if (top && parseFloat(style.borderLeftWidth)) {
    ring(spread(box, -top), style.borderTopColor, top);
  } else {
    if (top) rectangle(new DOMRect(box.x, box.y, box.width, top), paint("fill", style.borderTopColor));
    if (bottom)
      rectangle(new DOMRect(box.x, box.bottom - bottom, box.width, bottom), paint("fill", style.borderBottomColor));
  }

  if (style.textDecorationLine === "underline" || style.textDecorationLine === "line-through") {
    const y = style.textDecorationLine === "underline" ? box.bottom - 0.5 : box.y + box.height / 2;
    const line = {
      d: `M${rounded(box.x)} ${rounded(y)}h${rounded(box.width)}`,
      ...paint("stroke", style.textDecorationColor),
      "stroke-dasharray": style.textDecorationStyle === "dotted" ? "1 1" : undefined,
    };
    painted.push({ box, xml: element("path", line) });
  }
  return painted;
}

export function traceBox(source: HTMLElement, style: CSSStyleDeclaration): Painted[] {
  const boxes = [...source.getClientRects()];
  const painted = boxes.flatMap((box) => paintBox(box, style));
  // A pseudo-element has no rectangle to ask for, but a positioned one has its place in its style.
  const before = style.position === "relative" ? getComputedStyle(source, "::before") : null;
  if (boxes[0] && before?.content === '""' && before.position === "absolute") {
    const [x = 0, y = 0, width, height] = [before.left, before.top, before.width, before.height].map(parseFloat);
    painted.push(...paintBox(new DOMRect(boxes[0].x + x, boxes[0].y + y, width, height), before));
  }
  return painted;
}
