// Any view becomes plain SVG by reading back what the browser laid out, so no view has drawing code for export.
import { figureMargin as margin, figureStage, type StagedFigure } from "../parts/view/figure-stage.svelte";
import { traceBox, type Painted } from "./trace-box";
import { traceShape } from "./trace-shape";
import { joinPieces, textElement, traceText, type TextRun } from "./trace-text";
import { element } from "./xml";

export interface Tracing {
  /** With a margin. */
  bounds: DOMRect;
  xml: string;
  /** All of its words, for choosing fonts. */
  text: string;
}

const narrowestKey = 520;

function traceElement(root: HTMLElement): { shapes: Painted[]; runs: TextRun[] } {
  const shapes: Painted[][] = [];
  const runs: TextRun[][] = [];
  const range = new Range();
  function visit(source: Element, outerOpacity: number) {
    const style = getComputedStyle(source);
    if (style.display === "none") return;
    const opacity = outerOpacity * Number(style.opacity);
    if (source instanceof SVGGeometryElement) shapes.push(traceShape(source, style, opacity));
    else if (source instanceof HTMLElement) shapes.push(traceBox(source, style));
    for (const child of source.childNodes) {
      if (child instanceof Text) runs.push(traceText(child, style, range));
      else if (child instanceof Element) visit(child, opacity);
    }
  }
  visit(root, 1);
  return { shapes: shapes.flat(), runs: joinPieces(runs.flat()) };
}

function boundsOf(parts: { box: DOMRect }[]): DOMRect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { box } of parts) {
    [left, top] = [Math.min(left, Math.floor(box.left)), Math.min(top, Math.floor(box.top))];
    [right, bottom] = [Math.max(right, Math.ceil(box.right)), Math.max(bottom, Math.ceil(box.bottom))];
  }
  return parts.length ? new DOMRect(left, top, right - left, bottom - top) : new DOMRect();
}

export function traceFigure(figure: StagedFigure): Tracing {
  const drawing = traceElement(figure.drawing);
  // A small drawing is not padded out to the width of the window by the sentence under it.
  const inked = boundsOf([...drawing.shapes, ...drawing.runs]);
  const { room } = figureStage;
  const width = Math.max(Math.min(narrowestKey, room ?? Infinity), inked.width);
  const left = Math.min(inked.left, Math.max(0, inked.right - width));
  Object.assign(figure.key.style, { width: `${width}px`, marginLeft: `${left}px` });
  const key = traceElement(figure.key);

  const [shapes, runs] = [drawing.shapes.concat(key.shapes), drawing.runs.concat(key.runs)];
  const layer = (id: string, parts: string[], attributes = {}) =>
    parts.length ? `${element("g", { id, ...attributes }, `\n${parts.join("\n")}\n`)}\n` : "";
  const marks = shapes.map(({ xml }) => xml);
  // Halos are copies under the words, since some editors ignore paint-order and would paint them over.
  const halos = runs.flatMap((run) => (run.halo ? textElement(run, run.halo) : []));
  const words = runs.map((run) => textElement(run, run.fill));
  const all = boundsOf([...shapes, ...runs]);
  // Ink a little beyond a chosen width goes into the margins.
  const spare = room === null ? margin : Math.max(margin / 3, (room - all.width) / 2 + margin);
  return {
    bounds: new DOMRect(all.x - spare, all.y - margin, all.width + 2 * spare, all.height + 2 * margin),
    xml:
      layer("marks", marks) +
      layer("halos", halos, { fill: "none", "stroke-linejoin": "round", "aria-hidden": "true" }) +
      layer("words", words),
    text: runs.map(({ text }) => text).join(" "),
  };
}
