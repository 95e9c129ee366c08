import { embeddedFonts } from "./embedded-fonts";
import type { Tracing } from "./trace-figure";
import { element, escapeXml } from "./xml";

/** Editors ignore embedded fonts. These fallbacks are narrower than Inter, so words keep apart. */
const fontFamily = "'Inter Variable', Inter, Helvetica, Arial, 'Liberation Sans', sans-serif";

interface Captions {
  title: string;
  description: string;
}

/** `shownWidth` is in CSS pixels. */
export async function svgFile(
  { bounds, xml, text }: Tracing,
  { title, description }: Captions,
  shownWidth = bounds.width,
): Promise<Blob> {
  const { x, y, width, height } = bounds;
  const content = [
    "",
    element("title", {}, escapeXml(title)),
    element("desc", {}, escapeXml(description)),
    element("style", {}, await embeddedFonts(text)),
    element("rect", { x, y, width, height, fill: "#ffffff" }),
    xml,
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width: shownWidth,
    height: (height * shownWidth) / width,
    viewBox: `${x} ${y} ${width} ${height}`,
    "font-family": fontFamily,
    "text-rendering": "geometricPrecision",
  };
  const svg = element("svg", attributes, content.join("\n"));
  return new Blob([`<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`], { type: "image/svg+xml" });
}
