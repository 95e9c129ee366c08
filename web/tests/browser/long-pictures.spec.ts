import { expect, type Page } from "@playwright/test";
import { defaultAnswersRequest } from "../../src/answers/request";
import { toAnswersFragment } from "../../src/answers/address";
import { exported } from "./export-page";
import { test, tinyModel } from "./fixtures";
import { whollyDrawn } from "./measure-page";
import { importFiles, openSamples } from "./samples-page";
import { growTree, inspector, run, showEverything, tokens } from "./tree-page";

const tallTree = { prompt: ["Once upon a time"], beams: 8, length: [70] };

/** Sets a control, and counts the options that are drawn before the browser can paint. */
function drawnAtOnce(page: Page, control: string, value: string) {
  return page.getByLabel(control).evaluate(async (element: HTMLInputElement | HTMLSelectElement, value) => {
    element.value = value;
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
    await new Promise(requestAnimationFrame);
    return document.querySelectorAll("[data-picture] [role=option]").length;
  }, value);
}

const find = (page: Page, text: string) =>
  page.evaluate((text) => (window as unknown as { find(text: string): boolean }).find(text), text);

test("a tall tree draws what is in sight first, and then the rest", async ({ page }) => {
  await growTree(page, tallTree);
  const most = await page.getByLabel("Detail").getAttribute("max");
  await page.getByLabel("Detail").press("Home");
  await whollyDrawn(page);
  const atOnce = await drawnAtOnce(page, "Detail", most ?? "");
  await whollyDrawn(page);
  const all = await tokens(page).count();
  await expect(page.locator("footer")).toContainText(`Showing all ${all} tokens`);
  expect(atOnce).toBeGreaterThan(0);
  expect(atOnce).toBeLessThan(all);
});

test("Find, the inspector and an export reach the end of a tall tree", async ({ page }) => {
  await growTree(page, tallTree);
  await showEverything(page);
  const note = page.getByRole("listbox").getByText(/^beam 8/);
  await expect(note).not.toBeInViewport();
  expect((await exported(page, "SVG")).content.toString()).toMatch(/>beam 8/);
  await page.keyboard.press("Escape");

  await inspector(page).getByRole("listitem").first().getByRole("button").click();
  await expect(page.getByRole("option", { selected: true })).toBeInViewport();
  await page.locator("[data-picture]").evaluate((pane) => pane.scrollTo(0, 0));
  await expect(note).not.toBeInViewport();
  expect(await find(page, "beam 8")).toBe(true);
});

test("all of 200 answers can be found, though those in sight come first", async ({ page }) => {
  const answer = Array.from({ length: 200 }, (_, index) => `w${index}`);
  await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), model: [tinyModel], prompt: ["The"], answer }));
  await run(page);
  expect(await drawnAtOnce(page, "Rows", "Infinity")).toBeLessThan(200);
  await expect(page.getByRole("listbox", { name: "Answers" }).getByRole("option")).toHaveCount(200);
});

test("the list of outputs keeps its order from batch to batch", async ({ page }) => {
  const texts = Array.from({ length: 100 }, (_, index) => `output ${index}`);
  await openSamples(page);
  await importFiles(page, { name: "many.json", content: JSON.stringify(texts) });
  const items = page.getByRole("list", { name: "Outputs", exact: true }).getByRole("listitem");
  expect(await items.count()).toBe(40);
  for (const count of [80, 100]) {
    await items.last().scrollIntoViewIfNeeded();
    await expect(items).toHaveCount(count);
  }
  await expect(items).toHaveText(texts);
});
