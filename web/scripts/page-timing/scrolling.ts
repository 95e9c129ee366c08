import type { Locator, Page } from "@playwright/test";
import { importFiles, openSamples } from "../../tests/browser/samples-page";
import { growTree, saved } from "../../tests/browser/tree-page";
import { model, storyPrompt, type RealOutput } from "./materials";
import { timeChange, timeReload } from "./paint-probe";
import { quantile } from "./quantile";

const motion = { frames: 200, pixelsPerFrame: 60 };

export interface ScrollTimes {
  title: string;
  firstPictureMs: number;
  fullDetailMs?: number;
  /** The 95th percentile. */
  frameMs: number;
}

/** The page's own thread moves the pane, so no frame can go by without the page keeping up. */
async function timeFrames(pane: Locator): Promise<number> {
  const intervals = await pane.evaluate(async (element, { frames, pixelsPerFrame }) => {
    const nextFrame = () => new Promise<number>(requestAnimationFrame);
    const found: number[] = [];
    for (let last = await nextFrame(); found.length < frames;) {
      const before = element.scrollTop;
      element.scrollTop += pixelsPerFrame;
      if (element.scrollTop === before) throw new Error("There is too little to scroll through.");
      const now = await nextFrame();
      found.push(now - last);
      last = now;
    }
    return found;
  }, motion);
  return quantile(intervals, 0.95);
}

export async function timeLargeTree(page: Page, beams: number, length: number): Promise<ScrollTimes> {
  await growTree(page, { prompt: [storyPrompt], model: [model], beams, length: [length] });
  await saved(page);
  const firstPictureMs = await timeReload(page);
  const fullDetailMs = await timeChange(page, () => page.locator("input[type=range]").press("End"));
  const nodes = await page.locator("[data-picture] [role=option]").count();
  if (nodes < beams * length) throw new Error(`The tree has only ${nodes} nodes.`);
  const frameMs = await timeFrames(page.locator("[data-picture]"));
  return { title: `tree of ${nodes.toLocaleString("en")} nodes`, firstPictureMs, fullDetailMs, frameMs };
}

/** The list grows as it is read, so it is timed near its end, where it is longest. */
export async function timeLongList(page: Page, real: RealOutput[], count: number): Promise<ScrollTimes> {
  const texts = Array.from({ length: count }, (_, index) => real[index % real.length]?.output);
  await openSamples(page);
  await importFiles(page, { name: "outputs.json", content: JSON.stringify(texts) });
  await saved(page);
  const firstPictureMs = await timeReload(page);
  const inspector = page.locator("[aria-label=Inspector]");
  await inspector.evaluate(async (pane, wanted) => {
    const built = pane.querySelector("[aria-label=Outputs]")?.getElementsByTagName("button") ?? [];
    while (built.length < wanted) {
      pane.scrollTop = pane.scrollHeight;
      await new Promise(requestAnimationFrame);
    }
  }, count - 300);
  return {
    title: `list of ${count.toLocaleString("en")} outputs`,
    firstPictureMs,
    frameMs: await timeFrames(inspector),
  };
}
