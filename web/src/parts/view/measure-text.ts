import type { Font, Measure } from "../layout/type";

/** Measures in the page's own typeface. Call it once the fonts have loaded, since widths are remembered. */
export function createMeasure(): Measure {
  return measureWith(document.createElement("canvas").getContext("2d"), getComputedStyle(document.body).fontFamily);
}

export function measureWith(context: (CanvasText & CanvasTextDrawingStyles) | null, family: string): Measure {
  if (!context) throw new Error("This browser cannot measure text.");
  const widths = new Map<Font, Map<string, number>>();

  return (text, font) => {
    const known = widths.get(font) ?? new Map<string, number>();
    widths.set(font, known);
    let width = known.get(text);
    if (width === undefined) {
      context.font = `${font.weight} ${font.size}px ${family}`;
      context.textRendering = "geometricPrecision";
      width = context.measureText(text).width;
      known.set(text, width);
    }
    return width;
  };
}

export function fontStyle(font: Font): string {
  return `font-size:${font.size}px;font-weight:${font.weight}`;
}
