import { expect, type Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ScoreDocument } from "../../src/api/types";
import { expectFaithfulSvg, exported } from "./export-page";
import { inRepository, test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { program } from "./program";
import { editor, openText, recordScoreRequests, rows, scored } from "./text-page";
import { inspector, run, runButton, saved } from "./tree-page";

const secondModel = inRepository("tests/models/gpt2-untied");
const stimuli = `item,condition,context,sentence,critical
1,plural,It was late.,The keys 😀 are here.,are
1,<b>singular</b>,It was late.,The old keys 😀 is here.,is
2,plural,We sat down.,"Well, the dogs bark.",dogs bark
2,singular,We sat down.,"Well, the dogs barks.",barks
`;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const menu = (page: Page, role: string) => page.getByLabel(`${role} column`, { exact: true });
const chosenRow = (page: Page) => rows(page).and(page.locator("[aria-selected=true]"));
const legend = (page: Page) => page.getByRole("list", { name: "Legend" }).getByRole("listitem");

function openFile(page: Page, name: string, content: string): Promise<void> {
  return page.locator("header input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

async function openTable(page: Page, content: string, models = [tinyModel]): Promise<void> {
  await page.goto(`/#text?${models.map((model) => `model=${model}`).join("&")}`);
  await openFile(page, "stimuli.csv", content);
}

test("a table is scored, walked, plotted, exported and reopened @main", async ({ page }) => {
  const requests = recordScoreRequests(page);
  await openTable(page, stimuli, [tinyModel, secondModel]);
  await expect(menu(page, "Text")).toHaveValue("sentence");
  await expect(menu(page, "Context")).toHaveValue("context");
  await expect(menu(page, "Region")).toHaveValue("critical");
  expect(requests).toEqual([]);
  await run(page);

  const document = JSON.parse((await exported(page, "JSON")).content.toString()) as ScoreDocument;
  const bits = document.conditions.map(({ region }) => (-(region?.logprob ?? 0) / Math.LN2).toFixed(2));
  await expect(rows(page).locator(".figure")).toHaveText(bits);
  await page.getByRole("button", { name: /^Copy as command/ }).click();
  const command = (await page.getByLabel("Command").inputValue()).replace("otherwords", program);
  await page.getByRole("button", { name: /^CSV/ }).click();
  const csv = (await exported(page, "region")).content.toString();
  expect((await promisify(execFile)("bash", ["-c", command])).stdout).toBe(csv);
  await page.keyboard.press("Escape");

  await page.keyboard.press("Control+f");
  await page.keyboard.type("SINGULAR");
  await expect(rows(page)).toHaveCount(2);
  await expect(editor(page).locator(".region")).toHaveText("is");
  await expect(rows(page).first().locator("b")).toHaveText("is");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(editor(page)).toHaveText("Well, the dogs barks.");
  await expectAccessible(page);

  await button(page, "Word by word").click();
  await rows(page).first().click();
  await expect(legend(page)).toHaveText(["plural", "<b>singular</b>"]);
  await expectLegible(page);
  expect((await expectFaithfulSvg(page)).words).toContain("item1");
  await page.keyboard.press("Escape");
  for (const key of ["Space", "End", "Space"]) await page.getByRole("listbox").press(key);
  const ticked = ["item 1 · <b>singular</b>", "item 2 · singular"];
  await expect(legend(page)).toHaveText(ticked);
  await expectAccessible(page);

  await button(page, "Edit a copy").click();
  await expect(editor(page)).toHaveText("Well, the dogs barks.");
  await expect(page).toHaveURL(/context=We\+sat\+down/);
  await page.goBack();
  await saved(page);
  await page.reload();
  await expect(legend(page)).toHaveText(ticked);
  await expect(chosenRow(page)).toContainText("barks");
  expect(requests).toHaveLength(1);
  await button(page, "History").click();
  await expect(page.getByRole("dialog", { name: "History" })).toContainText("stimuli.csv");
});

test("a table that cannot be read or scored says why, and loses nothing", async ({ page, faults }) => {
  // Two columns of whole sentences would both be scored, without a question.
  const broken = "first,second\nthe dog ran off,the cat sat down,extra";
  await openTable(page, `${broken}\nthe dog ran off,a cat sat down`);
  await expect(page.getByRole("alert")).toContainText(/line 2/i);
  expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
  await button(page, "Show it as text").click();
  await expect(editor(page)).toContainText("sat down,extra");
  await editor(page).fill(broken.replace(",extra", ""));
  await page.getByTitle("Options", { exact: true }).click();
  await button(page, "Read as a table").click();

  await expect(menu(page, "Text")).toHaveValue("");
  await menu(page, "Text").selectOption("second");
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toContain('"column":"second"');
  await page.reload();
  await expect(menu(page, "Text")).toHaveValue("second");
  await run(page);
  await menu(page, "Region").selectOption("first");
  await expect(page.getByText("from before your change")).toBeVisible();
  await runButton(page).click();
  await expect(page.getByRole("alert")).toContainText("On line 2, the region is not whole words");
  await expect(rows(page)).toHaveText([/the cat sat down.*\d\.\d\d/]);
});

test("a long table shows its progress, keeps what was scored at a stop, and draws few rows", async ({ page, gpt2 }) => {
  const lines = Array.from({ length: 2000 }, (_, index) => `${index},Row ${index} is here.`);
  // The tiny model would be done before it could be stopped.
  await openTable(page, `id,text\n${lines.join("\n")}`, [gpt2]);
  await expect(menu(page, "Text")).toHaveValue("text");
  await runButton(page).click();
  await expect(page.getByText(/Scored [1-9][\d,]* of [\d,]+ tokens/)).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(page.getByText("some rows have no scores")).toBeVisible();
  await expect(chosenRow(page).locator(".figure")).toHaveText(/\d/);
  await page.getByRole("listbox").press("End");
  await expect(chosenRow(page)).toBeInViewport();
  await expect(inspector(page)).toContainText("Line 2001");
  await expect(chosenRow(page).locator(".figure")).toHaveText("–");
  expect(await rows(page).count()).toBeLessThan(60);
});

test("with chat, a text is the reply to its context, also after a reload", async ({ page, chatModel }) => {
  await openText(page, "A pear.", { model: [chatModel], context: "Name a fruit" });
  const readFirst = page.getByText("Read first, not scored").locator("..");
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("textbox", { name: "System message" }).fill("Be <b>brief</b>");
  const conversation = /system: Be <b>brief<\/b>.*user: Name a fruit.*assistant:/;
  await expect(readFirst).toHaveText(conversation);
  await expect(page).toHaveURL(/chat=auto&system=Be/);
  await saved(page);
  await page.reload();
  await expect(readFirst).toHaveText(conversation);

  await page.getByTitle("Change the chat settings").click();
  await page.getByLabel("Chat", { exact: true }).selectOption("off");
  await expect(readFirst).not.toContainText("user:");
  await scored(page);
});
