// Times the page in Chromium for `./run bench page`, and prints JSON: npm run -s time-page -- THREADS
import { chromium, type Page } from "@playwright/test";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import config from "../playwright.config";
import { launchOptions, wholeBrowsers } from "../tests/browser/chromium";
import { serve } from "../tests/browser/program";
import { timeControls } from "./page-timing/controls";
import { realOutputs } from "./page-timing/materials";
import { installProbe } from "./page-timing/paint-probe";
import { answersScene, samplesScene, studyScene, textScene, treeScene } from "./page-timing/scenes";
import { timeLargeTree, timeLongList } from "./page-timing/scrolling";
import { weighStreams, weighTyping } from "./page-timing/stream-sizes";

const [threads] = process.argv.slice(2);
const real = realOutputs();
if (!real) console.error("The Samples view is skipped: OTHERWORDS_TEST_DATA names no folder with presidents.jsonl.");

async function timePage(url: string) {
  const [streams, typing] = [await weighStreams(url), await weighTyping(url, 500)];
  const browser = await chromium.launch(launchOptions(wholeBrowsers));

  async function inNewPage<Times>(time: (page: Page) => Promise<Times>): Promise<Times> {
    const page = await browser.newPage({ baseURL: url, viewport: config.use?.viewport });
    await installProbe(page);
    return time(page).finally(() => page.close());
  }

  try {
    const graphs = real ? [samplesScene(real.slice(0, 100))] : [];
    const controls = [];
    for (const scene of [
      treeScene(3, 20),
      treeScene(5, 50),
      ...graphs,
      textScene(500),
      answersScene(200),
      studyScene(3000),
    ])
      controls.push(await inNewPage((page) => timeControls(page, scene)));
    const scrolling = [await inNewPage((page) => timeLargeTree(page, 32, 160))];
    if (real) scrolling.push(await inNewPage((page) => timeLongList(page, real, 10_000)));
    return { controls, scrolling, streams, typing };
  } finally {
    await browser.close();
  }
}

const home = await mkdtemp(join(tmpdir(), "otherwords-home-"));
const server = await serve(home, "0", {}, threads ? ["--threads", threads] : []);
try {
  console.log(JSON.stringify(await timePage(server.url)));
} finally {
  await server.stop();
  await rm(home, { recursive: true, force: true });
}
