// Each view at a usual size, and the changes that its controls make.
import type { Page } from "@playwright/test";
import { defaultAnswersRequest } from "../../src/answers/request";
import { defaultScoreOptions } from "../../src/text/request";
import { toAnswersFragment } from "../../src/answers/address";
import { toTextFragment } from "../../src/text/address";
import { importFiles, openSamples } from "../../tests/browser/samples-page";
import { harnessLog, tableRows } from "../../tests/browser/study-page";
import { chooseFile, scored } from "../../tests/browser/text-page";
import { growTree, run } from "../../tests/browser/tree-page";
import { candidates, model, prose, storyPrompt, type RealOutput } from "./materials";

export interface Change {
  name: string;
  make: () => Promise<unknown>;
  /** What must be done first, and is not timed. */
  prepare?: () => Promise<unknown>;
}

export interface Scene {
  title: string;
  open: (page: Page) => Promise<void>;
  /** In order. They end where they began, since a reload keeps some settings. */
  changes: (page: Page) => Change[];
}

function click(page: Page, name: string): Change {
  return { name, make: () => page.getByRole("button", { name, exact: true }).click() };
}

function slide(page: Page, slider: string, key: string, result: string): Change {
  return { name: `${slider} ${result}`, make: () => page.getByRole("slider", { name: slider }).press(key) };
}

function choose(page: Page, menu: string, option: string): Change {
  return { name: `${menu} ${option}`, make: () => page.getByRole("combobox", { name: menu }).selectOption(option) };
}

function search(page: Page, text: string): Change {
  return { name: text ? "search" : "clearing the search", make: () => page.getByRole("searchbox").fill(text) };
}

function select(page: Page, what: string): Change {
  return { name: `selecting ${what}`, make: () => page.locator("[data-picture] [role=option]").nth(3).click() };
}

function press(page: Page, key: string): Change {
  return { name: key, make: () => page.keyboard.press(key) };
}

export function treeScene(beams: number, length: number): Scene {
  return {
    title: `tree, ${beams} beams by ${length} tokens`,
    open: (page) => growTree(page, { prompt: [storyPrompt], model: [model], beams, length: [length] }),
    changes: (page) => [
      slide(page, "Detail", "Home", "to least"),
      slide(page, "Detail", "End", "to most"),
      select(page, "a token"),
      press(page, "ArrowRight"),
      ...["Words", "Tokens", "Zoom in", "Fit"].map((name) => click(page, name)),
    ],
  };
}

export function samplesScene(outputs: RealOutput[]): Scene {
  const content = outputs.map((each) => JSON.stringify(each)).join("\n");
  return {
    title: `graph of ${outputs.length} real outputs`,
    async open(page) {
      await openSamples(page, "similar");
      await importFiles(page, { name: "outputs.jsonl", content });
      // The statistics come after the picture, and would share the processor with the first changes.
      await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    },
    changes: (page) => [
      select(page, "a word"),
      press(page, "Escape"),
      { name: "tracing an output", make: () => page.locator("[aria-label=Outputs] button").first().click() },
      press(page, "Escape"),
      search(page, "economic"),
      search(page, ""),
      ...["Side by side", "Merged", "Force", "Flow"].map((name) => click(page, name)),
      slide(page, "Merge similar", "ArrowRight", "up"),
      slide(page, "Merge similar", "ArrowLeft", "down"),
      { ...choose(page, "Split by", "phrase"), prepare: () => page.getByTitle("Splitting and merging").click() },
      choose(page, "Split by", "word"),
      { ...slide(page, "Detail", "ArrowRight", "up"), prepare: () => page.keyboard.press("Escape") },
      click(page, "Zoom in"),
      click(page, "Fit"),
      { name: "Back to 100%", make: () => page.getByTitle("Back to 100%").click() },
      slide(page, "Detail", "End", "to most"),
    ],
  };
}

export function textScene(words: number): Scene {
  const measure = (page: Page, name: string) => ({
    name,
    make: () => page.getByText(name, { exact: true }).first().click(),
  });
  return {
    title: `text of ${words} words`,
    async open(page) {
      const options = { ...defaultScoreOptions(), model: [model] };
      await page.goto(
        toTextFragment({ text: "", measure: "unexpectedness", threshold: 0, continuous: false, options }),
      );
      await chooseFile(page, Buffer.from(prose(words)));
      await scored(page);
    },
    changes: (page) => [
      slide(page, "Threshold", "Home", "to least"),
      slide(page, "Threshold", "End", "to most"),
      ...["Surprisal", "Entropy", "Rank", "Bands", "Unexpectedness"].map((name) => measure(page, name)),
      { name: "selecting a word", make: () => page.locator(".cm-content .mark").nth(3).click() },
    ],
  };
}

export function answersScene(count: number): Scene {
  const request = { prompt: ["John likes the", "Jessica likes the"], answer: candidates(count), model: [model] };
  return {
    title: `${count} answers, 2 prompts`,
    async open(page) {
      await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), ...request }));
      await run(page);
    },
    changes: (page) => [
      click(page, "PMI"),
      choose(page, "Sort by", "ratio"),
      select(page, "a row"),
      search(page, "re"),
      search(page, ""),
      choose(page, "Rows", "all"),
      click(page, "Probability"),
      choose(page, "Sort by", "highest value"),
    ],
  };
}

export function studyScene(count: number): Scene {
  const log = (name: string, step: number) => harnessLog(name, count, (question) => question % step > 0);
  return {
    title: `study of ${count.toLocaleString("en")} items`,
    async open(page) {
      await openSamples(page);
      await importFiles(page, log("before.jsonl", 3), log("after.jsonl", 5));
    },
    changes: (page) => [
      ...["Items", "Table"].map((name) => click(page, name)),
      { name: "selecting a cell", make: () => tableRows(page, "Cells").first().click() },
      press(page, "Escape"),
      click(page, "Means"),
      { ...click(page, "Next item"), prepare: click(page, "Item by item").make },
      ...["Previous item", "Summary"].map((name) => click(page, name)),
    ],
  };
}
