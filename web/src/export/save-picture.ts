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

export function captionsOf({ document, command }: Source): { title: string; description: string } {
  const warnings = document.warnings.map((warning) => ["Warning", warning]);
  const facts = [...provenanceOf(document), ...warnings, ["Command", command]];
  return { title: titleOf(document), description: facts.map((fact) => fact.join(": ")).join("\n") };
}

/** Saves what the view on the screen shows, and returns a sentence about it. A run that is under way has no source. */
export async function savePicture(format: "svg" | "png", findSource: () => Promise<Source | null>): Promise<string> {
  const tracing = figureStage.read(traceFigure);
  if (!tracing) throw new Error("There is no picture to save yet.");
  const source = await findSource();
  const name = fileName(source?.document ?? null, format);
  const unfinished = { title: "otherwords", description: "Drawn by otherwords from a run that had not finished." };
  const svg = await svgFile(tracing, source ? captionsOf(source) : unfinished);
  const scale = format === "png" ? pngScale(tracing.bounds) : fullScale;
  saveFile(format === "png" ? await pngFile(svg, tracing.bounds) : svg, name);
  if (scale === fullScale) return `Saved ${name}.`;
  return `Saved ${name} at ${scale} times its size, since ${fullScale} times is too large for a browser. SVG has no such limit.`;
}
