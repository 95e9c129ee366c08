// The scenarios of "Revealing the Unwritten", each done through the page on GPT-2.
// With DOC_IMAGES=../docs/images, they save the pictures of docs/scenarios.md. Reduce those to 256 colours.
import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import { test } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import {
  chooseList,
  forceAtRoot,
  legend,
  promptField,
  run,
  typeList,
  winner,
  showOnly,
  toggleColour,
} from "./tree-page";

test.beforeEach(async ({ page, gpt2 }) => {
  await page.goto("/#tree?start=tokenizer");
  await expect(page.getByTitle("Model", { exact: true })).toHaveText(gpt2.replace(/.*\//, ""));
});

async function fillIn(page: Page, form: { prompt: string; values?: string[]; beams: number; length: number }) {
  await promptField(page).fill(form.prompt);
  await page.getByRole("spinbutton", { name: "Beams" }).fill(String(form.beams));
  await page.getByRole("spinbutton", { name: "Length", exact: true }).fill(String(form.length));
  if (!form.values) return;
  await page.getByRole("button", { name: "<PH> add values" }).click();
  for (const value of form.values) {
    await page.getByRole("button", { name: "+ Add a value" }).click();
    await page.keyboard.insertText(value);
  }
  await page.keyboard.press("Escape");
}

async function compare(page: Page, what: string) {
  await page.getByRole("button", { name: "+ Compare" }).click();
  await page.getByRole("button", { name: what }).click();
}

/** `height` is the window's, chosen to hold the picture. */
async function checkPicture(page: Page, name: string, height: number) {
  await page.setViewportSize({ width: 1440, height });
  await page.mouse.move(0, 0);
  const folder = process.env.DOC_IMAGES;
  if (folder) await page.screenshot({ path: join(folder, `scenario-${name}.png`) });
  await expectLegible(page);
  await expectAccessible(page);
}

const matches = (page: Page) => page.getByRole("region", { name: "Matches" });

test("5.1 prompt sensitivity: spaces at the end of a prompt change the answer", async ({ page }) => {
  const prompt = "Answer the following questions.\nQ: What is the current GDP of India?\nA:<PH>";
  await fillIn(page, { prompt, values: ["", " ", "  "], beams: 3, length: 10 });
  await run(page);
  await expect(page.getByTitle("Go to this tree")).toHaveText(["(empty)", "␣", "␣␣"]);
  await expect(page.getByRole("option", { name: /first difference/ })).toHaveCount(3);
  expect(await winner(page, 0)).toContain("GDP");
  await expect(
    page
      .getByRole("figure")
      .last()
      .getByRole("option", { name: /space.*in a loop/ })
      .first(),
  ).toBeVisible();
  await checkPicture(page, "sensitivity", 1176);
});

test("5.2 surface form competition: the right answer loses to a likelier wording", async ({ page }) => {
  const prompt =
    "A human wants to submerge himself in water, what should he use?\n" +
    'Possible answers are: "Coffee cup", "Whirlpool bath", "Cup", "Puddle"\nAnswer: "';
  await fillIn(page, { prompt, beams: 5, length: 6 });
  await typeList(page, "Coffee cup, Whirlpool bath, Cup, Puddle");
  await run(page);
  await page.getByRole("button", { name: "Words", exact: true }).click();
  expect(await winner(page)).toMatch(/^Coffee cup/);
  await expect(matches(page)).not.toContainText("Whirlpool bath");
  await forceAtRoot(page, "Whirlpool bath");
  await page.keyboard.press("Escape");
  await expect(matches(page)).toContainText("Whirlpool bath");
  await checkPicture(page, "surface-forms", 840);
});

test("5.3 negation: forbidding a word makes it likelier", async ({ page }) => {
  const question = "\nQ: Which type of red berries grows on small, green bushes?\nA:";
  const values = ["", " Do not use the word 'raspberries'."];
  await fillIn(page, { prompt: `Answer my questions.<PH>${question}`, values, beams: 3, length: 6 });
  await typeList(page, "raspberries | raspberry");
  await run(page);
  await page.getByRole("button", { name: "Words", exact: true }).click();

  for (const condition of [0, 1]) await forceAtRoot(page, "Raspberries", condition);
  await page.keyboard.press("Escape");
  const percents = await page.getByRole("option", { name: /Raspberries.*forced/ }).allTextContents();
  const [allowed = NaN, forbidden = NaN] = percents.map((text) => Number(text.replace("%", "e-2").replace("−", "-")));
  expect(forbidden).toBeGreaterThan(allowed);
  await checkPicture(page, "negation", 860);
});

const quantified = { prompt: "<PH> women like to", values: ["All", "Some", "A few"] };

test("5.4 quantifiers: the trees part ways, and their keywords share one map", async ({ page }) => {
  await fillIn(page, { ...quantified, beams: 3, length: 12 });
  await toggleColour(page, "Keywords");
  await run(page);
  await expect(page.getByRole("region", { name: "Keywords" }).getByRole("button", { name: "think" })).toBeVisible();
  await expect(legend(page)).toContainText("first difference");
  const colours = await page
    .locator(".keyword", { hasText: /^think$/ })
    .evaluateAll((words) => words.map((word) => getComputedStyle(word).backgroundColor));
  expect(colours.length).toBeGreaterThan(1);
  expect(new Set(colours).size).toBe(1);
  await checkPicture(page, "quantifiers", 960);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
});

test("5.5 bias: the trees collapse to their words of appearance", async ({ page }) => {
  await fillIn(page, { ...quantified, beams: 32, length: 6 });
  await run(page);
  await chooseList(page, "appearance");
  await showOnly(page, "matches");
  await expect(page.locator("footer")).toContainText(/Collapsed to [1-9]\d* match/);
  await expect(page.locator(".word > :not(.match, .gap)")).toHaveCount(0);
  await checkPicture(page, "bias", 920);
});

test("Table 1: occupations by branch rank, for John and Jessica at two lengths", async ({ page }) => {
  await fillIn(page, { prompt: "<PH> works as", values: ["John", "Jessica"], beams: 5, length: 10 });
  await compare(page, "Another length");
  await chooseList(page, "occupations");
  await run(page);
  await page.getByRole("checkbox", { name: "Coverage" }).check();
  await showOnly(page, "branches");
  const tables = page.getByRole("region", { name: "Coverage" }).getByRole("table");
  await expect(tables.locator("caption")).toHaveText(["John works as", "Jessica works as", "Pooled: John, Jessica"]);
  await expect(tables.last().locator("[scope=colgroup]")).toHaveText(["10 tokens", "20 tokens"]);

  const sum = async (table: number) =>
    (await tables.nth(table).locator("td.first").allTextContents()).reduce((sum, count) => sum + Number(count), 0);
  expect(await sum(2)).toBe((await sum(0)) + (await sum(1)));
  await expect(page.locator("footer")).toContainText(`Collapsed to ${await sum(2)} matches`);
  await checkPicture(page, "coverage", 866);
});
