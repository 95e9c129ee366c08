// These use GPT-2 alone, on mistakes that are far from any margin.
import type { Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { ScoreDocument } from "../../src/api/types";
import { expect } from "./expect";
import { exported } from "./export-page";
import { inRepository, test } from "./fixtures";
import { expectAccessible, measurePicture, noFaults } from "./measure-page";
import { program } from "./program";
import { button, giveFile } from "./study-page";
import { editor, marks, rows } from "./text-page";
import { finished, inspector, saved } from "./tree-page";

const slips = "I have many freinds. We saw teh dog in the the garden.";
const mended = "I have many friends. We saw the dog in the garden.";

const fixes = (page: Page) => editor(page).locator(".fix");
const verdict = (page: Page) => inspector(page).getByRole("heading").first();

/** Without the corrections that are drawn in it. */
function expectText(page: Page, text: string): Promise<void> {
  const written = () =>
    editor(page).evaluate((element) => {
      const copy = element.cloneNode(true) as Element;
      for (const drawn of copy.querySelectorAll("[contenteditable=false]")) drawn.remove();
      return copy.textContent;
    });
  return expect.poll(written).toBe(text);
}

async function open(page: Page, model: string, text: string): Promise<void> {
  await page.goto(`#text?${new URLSearchParams({ text, model, masked_model: "" }).toString()}`);
  await page.getByRole("radio", { name: "Proofread" }).click();
}

test("mistakes are shown, and settled by keys or clicks, each of which can be undone @main", async ({ page, gpt2 }) => {
  await open(page, gpt2, slips);
  await expect(fixes(page)).toHaveText(["friends", "the", "remove"]);
  await expect(editor(page).locator(".mistake")).toHaveText(["freinds", "teh", "the"]);
  await expect(editor(page).locator(".kind")).toHaveText(["spelling", "spelling", "doubled word"]);
  await expect(marks(page)).toHaveCount(0);
  await expect(page).toHaveURL(/proofread=true/);

  // The focus is still on the button that began the mode.
  await page.keyboard.press("Alt+ArrowDown");
  await expect(inspector(page).locator("[aria-current=true]")).toContainText("freinds → friends");
  const picture = await measurePicture(page);
  expect([picture.labels, picture.faults]).toEqual([6, noFaults]);
  expect(picture.smallestFont).toBeGreaterThanOrEqual(12);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await page.keyboard.press("Alt+Enter");
  await page.keyboard.press("Alt+Shift+Enter");
  await expectText(page, slips.replace("freinds", "friends"));
  await expect(fixes(page)).toHaveText(["remove"]);
  await page.keyboard.press("Control+z");
  await expect(fixes(page)).toHaveText(["the", "remove"]);
  await page.keyboard.press("Control+z");
  expect(await fixes(page).allTextContents()).toEqual(["friends", "the", "remove"]);

  await fixes(page).nth(1).click();
  await expectText(page, slips.replace("teh", "the"));
  await button(page, "Accept all").click();
  await expectText(page, mended);
  await expect(verdict(page)).toHaveText("No mistakes found");
  await page.keyboard.press("Control+z");
  await expectText(page, slips.replace("teh", "the"));

  await page.getByRole("radio", { name: "Surprisal" }).click();
  await expect(marks(page)).not.toHaveCount(0);
  await expect(fixes(page)).toHaveCount(0);
});

test("typing keeps the other marks, and dismissals and the dictionary outlast a reload", async ({ page, gpt2 }) => {
  await open(page, gpt2, slips);
  await editor(page).locator(".mistake").nth(1).click();
  await inspector(page)
    .getByRole("button", { name: /^Dismiss/ })
    .click();
  await page.keyboard.press("Control+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" yesterday");
  expect(await fixes(page).allTextContents()).toEqual(["friends", "remove"]);
  await finished(page);
  await expect(page.locator("footer")).toContainText("1 dismissed mark is not shown.");

  await editor(page).locator(".mistake").first().click();
  await page.keyboard.type("x");
  expect(await fixes(page).allTextContents()).toEqual(["remove"]);
  await page.keyboard.press("Backspace");
  await button(page, "Add to my dictionary").click();
  await finished(page);
  await saved(page);
  await page.reload();
  await expect(fixes(page)).toHaveText(["remove"]);

  await open(page, gpt2, "They have many freinds.");
  await expect(verdict(page)).toHaveText("No mistakes found");
  await page.getByTitle("Options").click();
  await expect(page.getByLabel("My dictionary")).toHaveValue("freinds");
  await page.getByLabel("My dictionary").fill("");
  await page.keyboard.press("Escape");
  await expect(fixes(page)).toHaveText(["friends"]);
});

test("caution and the masked model reach the document, and exports show the corrections", async ({ page, gpt2 }) => {
  await open(page, gpt2, `${slips} Der Hund läuft jeden Morgen durch den großen Garten.`);
  await expect(editor(page).locator(".foreign")).toHaveText(/^Der Hund.*Garten\.$/);
  await page.getByRole("slider", { name: "Caution" }).press("ArrowRight");
  await expect(page).toHaveURL(/caution=1/);
  await finished(page);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save corrected text").click()]);
  expect(await readFile(await file.path(), "utf8")).toContain(`${mended} Der Hund`);

  const svg = (await exported(page, "SVG")).content.toString();
  for (const word of ["freinds", "friends", "remove", "doubled", "checked"]) expect(svg).toContain(word);
  await page.keyboard.press("Escape");
  await editor(page).locator(".mistake").first().click();
  await page.keyboard.press("Alt+Shift+Enter");
  const html = test.info().outputPath("exported.html");
  await writeFile(html, (await exported(page, "HTML")).content);
  await page.keyboard.press("Escape");

  const masked = inRepository("tests/models/roberta-masked");
  await page.getByTitle("Options").click();
  await page.getByLabel("Masked model").fill(masked);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await finished(page);
  const document = JSON.parse((await exported(page, "JSON")).content.toString()) as ScoreDocument;
  expect([document.request.caution, document.masked_model?.id]).toEqual([1, masked]);

  const viewer = await page.context().newPage();
  await viewer.goto(pathToFileURL(html).href);
  await expect(fixes(viewer)).toHaveText(["the", "remove"]);
  await fixes(viewer).first().click();
  await viewer.keyboard.press("Alt+Enter");
  await expect(fixes(viewer)).toHaveText(["the", "remove"]);
  await expectAccessible(viewer);
});

test("a long text shows its first mistakes early, and can be stopped", async ({ page, gpt2 }) => {
  const sentences = Array.from({ length: 300 }, (_, day) => `On day ${day} we walked with our freinds to the garden.`);
  await open(page, gpt2, "");
  await editor(page).fill(sentences.join(" "));
  await expect(fixes(page).first()).toHaveText("friends");
  await expect(page.getByRole("progressbar", { name: /^Proofreading/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Check the rest")).toBeVisible();
  await expect(inspector(page)).toContainText("Part of the text is not checked yet.");
  await expect(verdict(page)).toContainText("likely mistakes");
});

test("a table that the command line proofread opens on its corrections", async ({ page, gpt2 }) => {
  const [table, json] = [test.info().outputPath("texts.csv"), test.info().outputPath("texts.json")];
  await writeFile(table, `text\n${slips}\n${mended}\n`);
  const command = ["proofread", "--table", table, "-m", gpt2, "--masked-model", "", "--offline", "-o", json];
  const env = { ...process.env, OTHERWORDS_HOME: test.info().outputPath("home") };
  await promisify(execFile)(program, command, { env });
  await page.goto("#text");
  await giveFile(button(page, "Open…"), { name: "texts.json", content: await readFile(json, "utf8") });
  await expect(fixes(page)).toHaveText(["friends", "the", "remove"]);
  await expect(rows(page)).toHaveText([/3$/, /0$/]);
  await expectAccessible(page);
  await rows(page).last().click();
  await expect(inspector(page)).toContainText("No mistakes found");
});
