export const fullScale = 3;

/** What the canvases of desktop browsers can all hold. */
const [longestSide, mostPixels] = [32_000, 120_000_000];

export function pngScale({ width, height }: { width: number; height: number }): number {
  const largest = Math.min(longestSide / Math.max(width, height), Math.sqrt(mostPixels / (width * height)));
  return Math.min(fullScale, Math.floor(100 * largest) / 100);
}

export async function pngFile(svg: Blob, bounds: DOMRect): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  try {
    await image.decode();
    const canvas = document.createElement("canvas");
    const scale = pngScale(bounds);
    [canvas.width, canvas.height] = [Math.round(scale * bounds.width), Math.round(scale * bounds.height)];
    // With an alpha channel, text is smoothed in grey and not in the colours of one screen's subpixels.
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("The picture is too large for this browser to make a PNG. Save it as SVG.");
    return png;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
