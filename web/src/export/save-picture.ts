import { figureStage } from "../parts/view/figure-stage.svelte";
import { fullScale, pngFile, pngScale } from "./png-file";
import type { AnyDocument } from "../api/types";
import { provenanceOf, titleOf } from "./provenance";
import { fileName, saveFile } from "./save-file";
import { svgFile } from "./svg-file";
import { traceFigure } from "./trace-figure";

export interface Source {
  document: AnyDocument;
  command: string;
}

function describe({ document, command }: Source): string {
  const warnings = document.warnings.map((warning) => ["Warning", warning]);
  return [...provenanceOf(document), ...warnings, ["Command", command]].map((fact) => fact.join(": ")).join("\n");
}

/** Saves what the view on the screen shows, and returns a sentence about it. A run that is under way has no source. */
export async function savePicture(format: "svg" | "png", findSource: () => Promise<Source | null>): Promise<string> {
  const tracing = figureStage.read(traceFigure);
  if (!tracing) throw new Error("There is no picture to save yet.");
  const source = await findSource();
  const name = fileName(source?.document ?? null, format);
  const svg = source
    ? await svgFile(tracing, titleOf(source.document), describe(source))
    : await svgFile(tracing, "otherwords", "Drawn by otherwords from a run that had not finished.");
  const scale = format === "png" ? pngScale(tracing.bounds) : fullScale;
  saveFile(format === "png" ? await pngFile(svg, scale) : svg, name);
  if (scale === fullScale) return `Saved ${name}.`;
  return `Saved ${name} at ${scale} times its size, since ${fullScale} times is too large for a browser. SVG has no such limit.`;
}
