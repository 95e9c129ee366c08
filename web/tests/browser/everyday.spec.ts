// What a new user does without thinking: double clicks, Enter, reloads, undo, and opening whatever file is at hand.
import { expect, type Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import { toAnswersFragment } from "../../src/answers/address";
import { defaultAnswersRequest } from "../../src/answers/request";
import { exported } from "./export-page";
import { test, tinyModel } from "./fixtures";
import { importFiles, openSampleLink, openSamples, outputs, texts } from "./samples-page";
import { button, giveFile } from "./study-page";
import { editor, openText, scored } from "./text-page";
import {
  finished,
  forceAtRoot,
  growTree,
  inspector,
  openLink,
  reloadOnceKept,
  run,
  runButton,
  tokens,
  typeList,
} from "./tree-page";

const detail = (page: Page) => page.getByRole("slider", { name: "Detail" });

async function openExample(page: Page, name: string): Promise<void> {
  await page.goto(`#example/${name}`);
  await tokens(page).first().waitFor();
  await finished(page);
}

test.use({ viewport: { width: 1280, height: 800 } });

test("a double click acts once", async ({ page, gpt2 }) => {
  await openLink(page, { prompt: ["Once upon a time"], model: [gpt2], length: [20] });
  await runButton(page).dblclick();
  await finished(page);
  await expect(page.locator("footer")).not.toContainText("Cut short");
  await tokens(page).nth(3).click();
  await button(page, "Remove").dblclick({ delay: 150 });
  await finished(page);
  await expect(page.getByRole("button", { name: /^Undo/ })).toContainText("1 edit");
});

test("a tree without final beams has no winner, and Grow says when it found nothing", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["Once upon a time"], model: [gpt2], beams: 1, length: [6] });
  await tokens(page).first().click();
  await page.getByRole("spinbutton", { name: "new tokens" }).fill("2");
  await button(page, "Grow").click();
  await expect(page.getByText("Grow found only tokens that the tree already has")).toBeVisible();
  await growTree(page, { prompt: ["Once upon a time"], model: [gpt2], beams: 1, length: [4] });
  await tokens(page).nth(2).click();
  await button(page, "Remove").click();
  await expect(page.locator("footer")).toContainText("The tree has no final beam left.");
  await expect(page.locator("[data-run=best]")).toHaveCount(0);
  await expect(tokens(page)).toHaveCount(2);
});

test("Ctrl+Z undoes forced words, and Remove takes a whole word", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["Once upon a time"], model: [gpt2], beams: 1, length: [2] });
  await forceAtRoot(page, "zqxjk");
  await expect(page.getByRole("textbox", { name: "Next words" })).toHaveValue("");
  await page.keyboard.press("Control+z");
  await expect(tokens(page)).toHaveCount(2);
  await button(page, "Redo").click();
  await button(page, "Words").click();
  await page.getByRole("option", { name: /zqxjk/ }).click();
  await button(page, "Remove").click();
  await finished(page);
  await expect(page.getByRole("option", { name: /forced/ })).toHaveCount(0);
});

test("what a selection is for is in sight, and a reload keeps it", async ({ page }) => {
  await openExample(page, "man-woman");
  const dropped = page.locator("[data-run=dropped]").first();
  await expect(dropped).toHaveAttribute("title", /^Dropped at step \d+$/);
  await dropped.getByRole("option").first().click();
  await expect(inspector(page).getByText(/dropped at step/)).toBeInViewport();
  await expect(button(page, "Grow")).toBeInViewport();
  await detail(page).press("Home");
  await reloadOnceKept(page, "Infinity");
  await expect(detail(page)).toHaveValue("0");
  await expect(inspector(page).getByText(/dropped at step/)).toBeVisible();

  await openExample(page, "presidencies");
  await expect(outputs(page).first()).toBeInViewport();
  await button(page, "Side by side").click();
  await button(page, "Diversity").click();
  await page
    .getByRole("option", { name: /^presidency/ })
    .first()
    .click();
  await expect(outputs(page).first()).toBeInViewport();
  await expect(page.getByRole("table", { name: "Wordings" }).getByRole("img", { name: "Taft" })).toBeVisible();
  await page.getByRole("searchbox").fill("marked");
  await reloadOnceKept(page, "marked");
  await expect(page.getByRole("searchbox")).toHaveValue("marked");
  await expect(button(page, "Side by side")).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: /^Deselect presidency/ }).click();
  await expect(button(page, "Diversity")).toHaveAttribute("aria-expanded", "true");

  await openExample(page, "occupations");
  await page.getByRole("combobox", { name: "Rows" }).selectOption("all");
  await reloadOnceKept(page, "Infinity");
  await expect(tokens(page)).toHaveCount(18);
});

test("Enter after the last value adds none, and a removed list comes back", async ({ page }) => {
  await openLink(page, { prompt: ["The <PH> sat"], vary: { PH: ["cat"] } });
  await page.getByTitle("Values of PH").click();
  await page.getByLabel("Value 1 of PH").press("Enter");
  await page.keyboard.type("dog\n");
  await page.keyboard.press("Escape");
  await expect(page.getByTitle("Values of PH")).toContainText("2 values");
  await run(page);
  await typeList(page, "the\nand");
  await page.getByTitle("Word lists").click();
  await button(page, "Remove my list").click();
  await button(page, "Undo").click();
  await expect(page.getByText("Your own: the · and")).toBeVisible();
});

test("a list on one line can be split, and a sentence or a number keeps its commas", async ({ page }) => {
  const answer = ["pizza, pasta, rice", "well, nothing at all.", "1,000"];
  const request = { prompt: ["I ate"], answer, model: [tinyModel] };
  await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), ...request }));
  await run(page);
  await button(page, "Split at the commas and run").click();
  await expect(tokens(page)).toHaveCount(5);
});

test("long prompts that differ only at their ends are told apart", async ({ page }) => {
  const opening = "After a long day in the fields behind the old farm, and a longer walk home, ";
  const request = { prompt: [`${opening}he saw`, `${opening}she saw`], answer: ["it"], model: [tinyModel] };
  await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), ...request }));
  await run(page);
  const ends = page.getByRole("main").locator(".condition .setting");
  for (const end of [/\bhe saw$/, /she saw$/])
    await expect(ends.filter({ hasText: end }).first()).toBeInViewport({ ratio: 1 });
});

test("a word of the graph is the one that Text opens at @main", async ({ page, gpt2 }) => {
  await openSampleLink(page, { model: [gpt2], length: 12, temperature: 1 }, 4);
  await run(page);
  await tokens(page).last().click();
  await inspector(page).getByRole("group", { name: "Open in" }).getByRole("button").first().click();
  await scored(page);
  const offset = await editor(page).evaluate((content) => {
    const before = new Range();
    before.setStart(content, 0);
    before.setEndBefore(content.querySelector(".inspected") ?? content);
    return before.toString().length;
  });
  expect(offset).toBeGreaterThan(0);
});

test("a new file does not keep the context of the text before", async ({ page }) => {
  await openText(page, "The cat sat.", { context: "A story:" });
  const request = page.waitForRequest(
    (sent) => !!sent.postData()?.includes("A dog ran") && sent.url().endsWith("score"),
  );
  await giveFile(button(page, "Open…"), { name: "next.txt", content: "A dog ran." });
  expect((await request).postDataJSON()).toMatchObject({ context: "" });
});

test("marks appear when an input method commits", async ({ page }) => {
  await openText(page, "The");
  await editor(page).press("End");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "猫", selectionStart: 1, selectionEnd: 1 });
  await page.waitForResponse((reply) => reply.url().endsWith("api/score"));
  await finished(page);
  await session.send("Input.insertText", { text: "猫" });
  await expect(editor(page).locator(".mark:not(.stale)", { hasText: "猫" }).first()).toBeVisible();
});

test("Open takes a log in any view, and Open files takes an exported page", async ({ page }) => {
  await openExample(page, "man-woman");
  await giveFile(button(page, "Open…"), { name: "log.jsonl", content: '{"output": "one"}\n{"output": "two"}' });
  await expect(texts(page)).toHaveText(["one", "two"]);
  const { content } = await exported(page, "HTML");
  await page.keyboard.press("Escape");
  await openSamples(page);
  await importFiles(page, { name: "other.txt", content: "three" });
  await giveFile(button(page, "Open files"), { name: "page.html", content });
  await expect(texts(page)).toHaveText(["one", "two"]);
});

for (const name of ["man-woman", "presidencies", "occupations", "stereotypes", "letter"]) {
  test(`the exported ${name} needs no sideways scrolling on a phone`, async ({ page, browser }, testInfo) => {
    await page.goto(`#example/${name}`);
    await page.locator("[data-picture]").waitFor();
    const file = testInfo.outputPath("page.html");
    await writeFile(file, (await exported(page, "HTML")).content);
    const phone = await browser.newPage({ viewport: { width: 390, height: 800 } });
    await phone.goto(`file://${file}`);
    await phone.locator("[data-picture] :is([data-label], .cm-line)").first().waitFor();
    for (const scroller of ["html", "[data-picture]"])
      expect(await phone.locator(scroller).evaluate((each) => each.scrollWidth - each.clientWidth), scroller).toBe(0);
    await phone.close();
  });
}
