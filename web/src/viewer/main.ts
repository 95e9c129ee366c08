import "@fontsource-variable/inter/wght.css";
import { mount } from "svelte";
import type { components } from "../api/generated/schema";
import "../parts/theme.css";
import ExportedPage from "./ExportedPage.svelte";
import { applySettings, drawFigure, type FigureOrder } from "./scripted";

const json = document.getElementById("otherwords-data")?.textContent ?? "null";
const data = JSON.parse(json) as components["schemas"]["ViewerData"] | null;

/** Returns what went wrong with its settings, if anything did. */
async function show(data: components["schemas"]["ViewerData"]): Promise<string> {
  // Labels are measured once and remembered, so every face must be there before the first is.
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  const page = mount(ExportedPage, { target: document.body, props: data }) as { warn: (text: string) => void };
  const problem = await applySettings(data.settings ?? []);
  if (problem) page.warn(problem);
  return problem;
}

if (data) {
  const shown = show(data);
  // The program calls this in a headless browser.
  const otherwordsFigure = (order: FigureOrder) =>
    shown.then((problem) => (problem ? { problem } : drawFigure(data, order)));
  Object.assign(globalThis, { otherwordsFigure });
} else {
  document.body.append("This file holds no document. Make one with Export, or with -o FILE.html.");
}
