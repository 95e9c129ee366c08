// What a script asks of an exported page: its picture's settings, and the picture as a file.
import { pngFile } from "../export/png-file";
import { captionsOf, type Source } from "../export/save-picture";
import { svgFile } from "../export/svg-file";
import { traceFigure } from "../export/trace-figure";
import { applySetting } from "../parts/view/controls";
import { figureMargin, figureStage } from "../parts/view/figure-stage.svelte";

export interface FigureOrder {
  format: "svg" | "png" | "pdf";
  /** The width to lay out for, and the one to scale that to. */
  size: { laidOut: number; shown: number } | null;
  /** A style sheet, for PDF. */
  fonts: string;
}

/** A layout follows a measurement by a frame, and may start another. */
async function settled(): Promise<void> {
  for (let quietFrames = 0; quietFrames < 3;) {
    await new Promise(requestAnimationFrame);
    quietFrames = document.querySelector("[aria-busy=true]") ? 0 : quietFrames + 1;
  }
}

/** Returns what went wrong, if anything did. */
export async function applySettings(settings: string[]): Promise<string> {
  for (const setting of settings) {
    await settled();
    try {
      applySetting(setting);
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  }
  return "";
}

/** Leaves only the figure, on a sheet of its own size. */
async function stageForPrint(svg: Blob, fonts: string): Promise<void> {
  const figure = new DOMParser().parseFromString(await svg.text(), "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((name) => `${figure.getAttribute(name) ?? ""}px`);
  for (const style of [...document.querySelectorAll("style"), ...figure.querySelectorAll("style")]) style.remove();
  const sheet = `@page{size:${width} ${height};margin:0}svg{position:fixed;inset:0}`;
  document.head.append(Object.assign(document.createElement("style"), { textContent: fonts + sheet }));
  document.body.replaceChildren(figure);
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
}

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*?,/, ""));
    reader.readAsDataURL(file);
  });
}

export async function drawFigure(
  source: Source,
  { format, size, fonts }: FigureOrder,
): Promise<{ base64?: string; problem?: string }> {
  figureStage.room = size && size.laidOut - 2 * figureMargin;
  await settled();
  const tracing = figureStage.read(traceFigure);
  if (!tracing) return { problem: "This result has nothing to draw; write it as .json or .csv." };
  const svg = await svgFile(tracing, captionsOf(source), size?.shown);
  if (format !== "pdf") return { base64: await base64Of(format === "png" ? await pngFile(svg, tracing.bounds) : svg) };
  await stageForPrint(svg, fonts);
  return {};
}
