import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./fixtures";
import { expectAccessible, measurePicture } from "./measure-page";
import { importFiles, openSamples } from "./samples-page";
import { finished } from "./tree-page";

const picture = (page: Page) => page.locator("[data-picture]");
const node = (page: Page, name: string | RegExp) => picture(page).getByRole("option", { name });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const footer = (page: Page) => page.locator("footer");
const laidOut = (page: Page) => expect(picture(page)).toHaveAttribute("aria-busy", "false");

async function draw(page: Page, outputs: string[] | Record<string, string[]>): Promise<void> {
  // Until the request is sent, the page is idle and still shows the graph before.
  const sent = page.waitForRequest("**/api/graph");
  await importFiles(page, { name: "outputs.json", content: JSON.stringify(outputs) });
  await sent;
  await finished(page);
  await laidOut(page);
}

async function showEverything(page: Page): Promise<void> {
  await page.getByRole("slider", { name: "Detail" }).press("End");
  await laidOut(page);
}

/** Returns the share of the labels that a ribbon passes behind, which a graph with crossings cannot always avoid. */
async function expectReadable(page: Page, subject = ""): Promise<number> {
  const { labels, edges, smallestFont, faults } = await measurePicture(page);
  const { crossed, ...others } = faults;
  expect(others, subject).toEqual({ overlapping: [], cutOff: [], backward: [] });
  expect(Math.min(labels, edges), subject).toBeGreaterThan(0);
  expect(smallestFont, subject).toBeGreaterThanOrEqual(12);
  return crossed.length / labels;
}

const foxes = ["big red fox", "red fox", "red fox jumps high", "red fox jumps high", "a dog sleeps"];

test("while a slow layout runs, the old ribbons fade and the words stay readable", async ({ page }) => {
  await openSamples(page);
  await draw(page, ["one\u200b two", "one\u200b two", "one\u200b three"]);
  await expect(picture(page)).toContainText("U+200B");
  // The worker never hears of the next layout.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => undefined;
  });
  await button(page, "Force").click();
  const shownOpacity = (part: Element | null): number => {
    let opacity = 1;
    for (; part; part = part.parentElement) opacity *= Number(getComputedStyle(part).opacity);
    return opacity;
  };
  await expect.poll(() => picture(page).locator("svg:has([data-edge])").first().evaluate(shownOpacity)).toBe(0.5);
  await expectAccessible(page);
});

test("any script and any length of word stays readable, at any width and in both layouts", async ({ page }) => {
  await openSamples(page);
  const long = Array.from({ length: 90 }, (_, index) => `word${index}`).join(" ");
  await draw(page, {
    first: [...foxes, "你好，世界。今天天气很好 😀", "你好，世界。今天下雨了 👨‍👩‍👧", "x".repeat(300)],
    second: [long, "שלום עולם יפה", "one\ntwo\u200b three", "Привет, café", "red fox sleeps"],
  });
  await showEverything(page);
  await expect(node(page, /^one\s+newline\s+two/)).toContainText("U+200B");
  for (const width of [1024, 3840, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(() => expectReadable(page)).toPass();
  }
  for (const choice of ["Side by side", "Force", "Merged"]) {
    await button(page, choice).click();
    await laidOut(page);
    await expect(picture(page).getByRole("listbox")).toHaveCount(choice === "Merged" ? 1 : 2);
    await expectReadable(page, choice);
  }
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("right-to-left outputs are mirrored", async ({ page }) => {
  await openSamples(page);
  await draw(page, ["مرحبا بالعالم الجميل", "مرحبا بكم"]);
  await expectReadable(page);
  const [first, second] = [await node(page, "مرحبا").boundingBox(), await node(page, "بكم").boundingBox()];
  expect(second?.x).toBeLessThan(first?.x ?? 0);
});

test("the keyboard walks, selects and clears, and Find matches within a label", async ({ page }) => {
  await openSamples(page);
  await draw(page, foxes.slice(0, 4));
  expect(await picture(page).locator("[data-terminal=start]").count()).toBe(2);
  expect(await picture(page).locator("[data-terminal=end]").count()).toBe(2);

  await picture(page).getByRole("listbox").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(node(page, "jumps high")).toHaveAttribute("aria-selected", "true");
  await expect(node(page, "red fox, 2 outputs")).toBeVisible();
  await expect(footer(page)).toContainText("Keeping 2 of 4 outputs.");
  await page.keyboard.press("Escape");
  await expect(node(page, "red fox, 4 outputs")).toBeVisible();

  const foundIn = await page.evaluate(() => {
    (window as unknown as { find(text: string): boolean }).find("jumps high");
    return getSelection()?.anchorNode?.parentElement?.closest("[data-node]")?.ariaLabel;
  });
  expect(foundIn).toBe("jumps high, 2 outputs");
});

test.describe("on GROVE's published outputs", () => {
  const folder = process.env.OTHERWORDS_TEST_DATA;
  test.skip(!folder, "OTHERWORDS_TEST_DATA does not name the folder of test data.");

  function outputsByPrompt(...files: string[]): [prompt: string, outputs: string[]][] {
    const groups = new Map<string, string[]>();
    for (const file of files)
      for (const line of readFileSync(join(folder ?? "", file), "utf8")
        .trim()
        .split("\n")) {
        const { prompt, output } = JSON.parse(line) as { prompt: string; output: string };
        groups.set(prompt, [...(groups.get(prompt) ?? []), output]);
      }
    return [...groups];
  }

  test.beforeEach(({ page }) => openSamples(page, "similar"));

  test("every prompt opens readable, with ribbons off nearly all labels", async ({ page }) => {
    test.slow();
    const prompts = outputsByPrompt("presidents.jsonl", "examples.jsonl", "monsters.jsonl");
    expect(prompts).toHaveLength(25);
    for (const [prompt, outputs] of prompts) {
      await draw(page, outputs);
      expect(await expectReadable(page, prompt), prompt).toBeLessThan(0.1);
    }
  });

  test("1,000 outputs open readable", async ({ page }) => {
    await draw(page, Object.fromEntries(outputsByPrompt("monsters.jsonl").slice(0, 2)));
    await expect(footer(page)).toContainText("of a condition’s 500 outputs");
    await expectReadable(page);
    await expectAccessible(page);
  });

  test("Taft with Lincoln shows 70% of their words on one screen", async ({ page }) => {
    const both = outputsByPrompt("presidents.jsonl").filter(([prompt]) => /Taft|Lincoln/.test(prompt));
    await draw(page, Object.fromEntries(both));
    expect(Number(/(\d+)% of all words/.exec(await footer(page).innerText())?.[1])).toBeGreaterThanOrEqual(70);
    expect(await picture(page).evaluate((pane) => pane.scrollHeight - pane.clientHeight)).toBe(0);
    await expectReadable(page);
    await node(page, "tariff").first().click();
    await laidOut(page);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await expectAccessible(page);
    }
  });

  test("Elara is in view in the biographies, which stay readable in full", async ({ page }) => {
    const biographies = outputsByPrompt("examples.jsonl").filter(([prompt]) => prompt.includes("biography"));
    await draw(page, Object.fromEntries(biographies));
    await expect(node(page, /^Elara/)).toBeInViewport({ ratio: 1 });
    await showEverything(page);
    await expect(footer(page)).toContainText(/Showing all \d+ words/);
    await expectReadable(page);
  });
});
