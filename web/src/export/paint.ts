import type { Attributes } from "./xml";

const known = new Map<string, { hex: string; alpha: number }>();
let pixel: CanvasRenderingContext2D | null = null;

/** The browser paints a pixel, so every colour that it understands comes out as sRGB. */
function resolve(colour: string): { hex: string; alpha: number } {
  let found = known.get(colour);
  if (!found) {
    pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    if (!pixel) throw new Error("This browser cannot draw on a canvas.");
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const channels = [...pixel.getImageData(0, 0, 1, 1).data];
    const alpha = (channels.pop() ?? 0) / 255;
    found = { hex: `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`, alpha };
    known.set(colour, found);
  }
  return found;
}

/** The attributes for a computed colour. Null if nothing would show. */
export function paint(part: "fill" | "stroke", colour: string, opacity = 1): Attributes | null {
  if (colour === "none") return null;
  const { hex, alpha } = resolve(colour);
  const shown = alpha * opacity;
  return shown ? { [part]: hex, [`${part}-opacity`]: shown < 1 ? shown : undefined } : null;
}
