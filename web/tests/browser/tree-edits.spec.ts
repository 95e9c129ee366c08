import { expect, type Page } from "@playwright/test";
import { test } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import {
  finished,
  forceAtRoot,
  growTree,
  inspector,
  promptField,
  run,
  saved,
  showEverything,
  tokens,
} from "./tree-page";

const forced = (page: Page) => page.getByRole("option", { name: /, forced/ });
const nextWords = (page: Page) => page.getByRole("textbox", { name: "Next words" });

async function press(page: Page, name: string) {
  await inspector(page).getByRole("button", { name, exact: true }).click();
  await finished(page);
}

test("forced words are never hidden, survive a reload, and go with their prompt", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await growTree(page, { prompt: ["Once upon a time"] });
  await forceAtRoot(page, "we swam");
  const count = await forced(page).count();
  expect(count).toBeGreaterThan(1);
  await page.keyboard.press("Escape");
  await page.getByRole("slider", { name: "Detail" }).press("Home");
  await expect(forced(page)).toHaveCount(count);

  await forced(page).first().click();
  await press(page, "Copy branch");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Once upon a time we swam");
  await expectLegible(page);
  await expectAccessible(page);

  await saved(page);
  await page.reload();
  await expect(forced(page)).toHaveCount(count);
  await promptField(page).fill("Twice");
  await run(page);
  await expect(forced(page)).toHaveCount(0);
  expect(page.url()).not.toContain("edit=");
});

test("grow, remove and restart keep the selection's place, and can be undone @main", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  await showEverything(page);
  const atFirst = await tokens(page).count();
  await page.locator("[data-status=dropped] span").last().click();
  const origin = await inspector(page)
    .getByText(/^step \d+ · token/)
    .innerText();
  await press(page, "Grow");
  const grown = await page.getByRole("option", { name: /, grown/ }).count();
  expect(grown).toBeGreaterThan(0);
  await expect(tokens(page)).toHaveCount(atFirst + grown);
  await press(page, "Restart");
  await expect(inspector(page)).toContainText(origin);
  const restarted = await tokens(page).count();
  expect(restarted).toBeLessThan(atFirst);
  await press(page, "Remove");
  await expect(tokens(page)).toHaveCount(restarted - grown - 1);

  await page.keyboard.press("Control+z");
  await expect(tokens(page)).toHaveCount(restarted);
  await expect(inspector(page)).toContainText(origin);
  await nextWords(page).fill("half typed");
  await nextWords(page).press("Control+z");
  await expect(page.getByRole("button", { name: "Undo" })).toContainText("2 edits");
  for (let edit = 0; edit < 2; edit++) await page.getByRole("button", { name: "Undo" }).click();
  await expect(tokens(page)).toHaveCount(atFirst);
  await page.keyboard.press("Control+Shift+z");
  await expect(tokens(page)).toHaveCount(atFirst + grown);
});

test("an alternative, or a token found in the vocabulary, joins the tree", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  await tokens(page).first().click();
  await page.getByRole("table", { name: "Tokens in its place" }).getByTitle("Add it to the tree").last().click();
  await expect(forced(page)).toHaveAttribute("aria-selected", "true");
  await expect(inspector(page).locator("dt:text-is('rank') + dd")).toHaveText("10");

  await nextWords(page).fill("z");
  await page.getByRole("table", { name: "Tokens found" }).getByRole("button").first().click();
  await expect(forced(page)).toHaveCount(2);
  await expect(inspector(page).getByRole("heading", { level: 2 })).toContainText(/z/i);
});

test("the arrow keys reach the root, from which a tree can be restarted", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  await page.getByRole("listbox").press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await expect(inspector(page).getByRole("heading", { name: "End of the prompt" })).toBeVisible();
  await page.getByRole("spinbutton", { name: "new tokens" }).fill("0");
  await press(page, "Restart");
  await expect(tokens(page)).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("spinbutton", { name: "new tokens" }).fill("1");
  await press(page, "Grow");
  await expect(page.getByRole("option", { name: /, grown/ })).toHaveCount(3);
});

test("an edit that is refused leaves the tree, and is not kept", async ({ page, faults }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  await tokens(page).first().click();
  const count = await tokens(page).count();
  await nextWords(page).fill("word ".repeat(2000));
  await press(page, "Force");
  await expect(page.getByRole("alert")).toContainText("The trees are as they were");
  await expect(tokens(page)).toHaveCount(count);
  expect(page.url()).not.toContain("edit=");
  // The browser logs every reply that is not 200.
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("status of 4")));
});
