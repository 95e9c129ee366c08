import { paint } from "./paint";
import type { Painted } from "./trace-box";
import { element, rounded } from "./xml";

const geometry = ["d", "x", "y", "width", "height", "rx", "cx", "cy", "r", "x1", "y1", "x2", "y2", "points"];

function transformOf({ a, b, c, d, e, f }: DOMMatrix): string {
  const shift = `${rounded(e)} ${rounded(f)}`;
  if (a === 1 && d === 1 && !b && !c) return `translate(${shift})`;
  return `matrix(${[a, b, c, d].map((value) => Number(value.toFixed(4))).join(" ")} ${shift})`;
}

/** A shape of an SVG in the page, with its place and style written into it. */
export function traceShape(shape: SVGGeometryElement, style: CSSStyleDeclaration, opacity: number): Painted[] {
  const fill = paint("fill", style.fill, opacity * Number(style.fillOpacity));
  const stroke = paint("stroke", style.stroke, opacity * Number(style.strokeOpacity));
  const matrix = shape.getScreenCTM();
  if (!matrix || (!fill && !stroke)) return [];
  const unless = (usual: string, value: string) => (value === usual ? undefined : value);
  const shortened = (value?: string) => value?.replace(/\d+\.\d{3,}(?![\d.e])/g, (long) => `${rounded(Number(long))}`);
  const xml = element(shape.localName, {
    ...Object.fromEntries(geometry.map((name) => [name, shortened(shape.getAttribute(name) ?? undefined)])),
    transform: transformOf(matrix),
    ...(fill ?? { fill: "none" }),
    ...(stroke && {
      ...stroke,
      "stroke-width": parseFloat(style.strokeWidth),
      "stroke-dasharray": unless("none", style.strokeDasharray.replaceAll("px", "")),
      "stroke-linecap": unless("butt", style.strokeLinecap),
      "stroke-linejoin": unless("miter", style.strokeLinejoin),
      "paint-order": unless("normal", style.paintOrder),
    }),
  });
  return [{ box: shape.getBoundingClientRect(), xml }];
}
