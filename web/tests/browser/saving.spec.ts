// Work is neither overwritten nor thrown away, case by case.
import { expect, type Page } from "@playwright/test";
import type { AnyDocument, SampleDocument, ScoreDocument } from "../../src/api/types";
import { exported, openExportMenu } from "./export-page";
import { inRepository, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { startMock } from "./mock-server";
import { arriveAt, button, drop, outputs, panel, recordRuns, runId, runs, test, type Own } from "./own-server";
import { openSampleLink } from "./samples-page";
import { editor, openText, rows } from "./text-page";
import {
  chooseList,
  forceAtRoot,
  growTree,
  inspector,
  openLink,
  run,
  runButton,
  saved,
  showEverything,
  tokens,
  typeList,
  toggleColour,
} from "./tree-page";

const stored = async <Kind = AnyDocument>(own: Own, name: string) =>
  JSON.parse(await own.command("show", name, "--json")) as Kind;
const titles = async (own: Own) =>
  (JSON.parse(await own.command("history", "--json")) as { runs: { title: string }[] }).runs
    .map(({ title }) => title)
    .sort();
const statistics = (page: Page) => page.getByRole("region", { name: "Statistics" });
const mergeSlider = (page: Page) => page.getByRole("slider", { name: "Merge similar" });

async function type(page: Page, text: string): Promise<void> {
  await editor(page).press("Control+End");
  await page.keyboard.insertText(text);
}

/** Until the draft names the saved run, and no longer holds the text itself. */
async function draftIsSaved(page: Page): Promise<void> {
  await saved(page);
  const draft = async () => (await page.request.get("api/draft")).text();
  await expect.poll(draft).toContain(runId(page));
  await expect.poll(draft).not.toContain('"input"');
}

async function secondTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await saved(tab);
  return tab;
}

async function count(page: Page, text: string, { isPattern } = { isPattern: false }): Promise<void> {
  await page.getByTitle("Count a phrase of your own").click();
  await page.getByRole("checkbox", { name: "Regular expression" }).setChecked(isPattern);
  await page.getByRole("textbox", { name: "What to count" }).fill(text);
  await page.keyboard.press("Enter");
}

async function sampleWithTinyEmbedder(page: Page): Promise<void> {
  await openSampleLink(page, {}, 4);
  await page.goto(`${page.url()}&embedder=${inRepository("tests/models/bert-embedding-mean")}`);
  await run(page);
  await expect(statistics(page)).toHaveAttribute("aria-busy", "false");
  await saved(page);
}

/** As the model lab:table, which answers so many requests about the ferry and then hangs once. */
async function withStallingServer(own: Own, answered: number, use: () => Promise<void>): Promise<void> {
  const mock = await startMock("vllm", `--stall-after=${answered}`);
  await own.command("servers", "add", "lab", mock.url, "--parallel", "1");
  await use().finally(mock.stop);
}

test("opening the page writes nothing over a run that was changed after the last keystroke", async ({ page, own }) => {
  await openText(page, "one two");
  await type(page, " three");
  await saved(page);
  await page.getByTitle("Model", { exact: true }).click();
  await page.getByRole("textbox", { name: /^Hub id or folder/ }).fill(inRepository("tests/models/bert-masked"));
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await stored(own, runId(page))).conditions.length).toBe(2);
  await draftIsSaved(page);
  await own.command("history", "pin", runId(page));
  const before = await own.command("history", "--json");

  await own.restart();
  const sent = recordRuns(page);
  await arriveAt(page, "/");
  await saved(page);
  await expect(page.getByTitle("Model", { exact: true })).toContainText("2 models");
  expect([sent, await own.command("history", "--json")]).toEqual([[], before]);
});

test("a letter that is pasted over stays, and an erased passage can be restored", async ({ page, own }) => {
  const letters = ["the ferry is late", "the hen sat down"].map((news) => `Dear Ann, ${news}. Yours ever, Bo`);
  await openText(page, letters[0] ?? "");
  await saved(page);
  await editor(page).press("Control+a");
  await page.keyboard.insertText(letters[1] ?? "");
  await expect.poll(() => titles(own)).toEqual(letters);
  for (let left = 30; left > 0; left--) await page.keyboard.press("Backspace");
  await expect.poll(() => titles(own)).toContain("Dear Ann, th");

  await button(page, "History").click();
  await button(page, "1 earlier version").click();
  await expectAccessible(page);
  await panel(page)
    .getByRole("link", { name: /Version/ })
    .click();
  await expect(editor(page)).toHaveText(/^Dear Ann, the hen/);
  await page.reload();
  await button(page, "Restore it").click();
  await saved(page);
  await expect(editor(page)).toHaveText(/^Dear Ann, the hen/);
  expect(await own.command("history", "versions", runId(page))).toContain("Dear Ann, th  (");
});

test("steady typing leaves one run with one version", async ({ page, own }) => {
  await openText(page, "one");
  for (const word of ["two", "three", "four", "five"]) {
    await type(page, ` ${word}`);
    await expect.poll(async () => (await titles(own)).join()).toContain(word);
  }
  expect(JSON.parse(await own.command("history", "--json"))).toMatchObject({ runs: [{ earlier_versions: 0 }] });
});

test("a reload shows what another tab has added", async ({ page, own }) => {
  await openText(page, "one");
  await type(page, " two");
  await draftIsSaved(page);
  const tab = await secondTab(page);
  await type(tab, " three");
  await button(tab, "Load and score").click();
  await expect.poll(() => titles(own)).toEqual(["one two three"]);
  await tab.close();
  await page.reload();
  await saved(page);
  await expect(editor(page)).toHaveText("one two three");
  expect(await titles(own)).toEqual(["one two three"]);
});

test("what is typed during an outage is not called saved until it is", async ({ page, own }) => {
  await openText(page, "one");
  await saved(page);
  await own.restart(async () => {
    await type(page, " two");
    await expect(button(page, "Try again")).toBeVisible();
    await expect(page.locator("[data-saving]")).toHaveText("Edited");
  });
  await button(page, "Try again").click();
  await draftIsSaved(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await own.restart();
  await arriveAt(page, "/");
  await expect(editor(page)).toHaveText("one two");
});

test("closing a table after a reload returns to the draft", async ({ page }) => {
  await openText(page, "one");
  await type(page, " two");
  await draftIsSaved(page);
  await drop(page, "rows.csv", "text\nthe fox\nthe hen\n");
  await expect(button(page, "Close")).toBeVisible();
  await page.reload();
  await button(page, "Close").click();
  await expect(editor(page)).toHaveText("one two");
});

test("two tabs that change one tree keep both changes, and say so", async ({ page, own }) => {
  await growTree(page, { prompt: ["We"], length: [3] });
  await saved(page);
  const tab = await secondTab(page);
  await forceAtRoot(page, "swam");
  await saved(page);
  await toggleColour(tab, "Keywords");
  await expect(tab.getByText("Both are kept")).toBeVisible();
  await saved(tab);
  expect((await stored(own, runId(page))).request).toMatchObject({ edit: [{}], keywords: false });
  expect((await stored(own, runId(tab))).request).toMatchObject({ edit: [], keywords: true });
  await button(tab, "Open the other").click();
  await expect(tab.locator("[data-picture]")).toContainText("swam");
});

test("two tabs that change one set of samples keep both changes", async ({ page, own }) => {
  await sampleWithTinyEmbedder(page);
  const tab = await secondTab(page);
  await count(page, "ferry");
  await expect.poll(async () => (await stored(own, runId(page))).request).toMatchObject({ phrase: ["ferry"] });
  await mergeSlider(tab).press("ArrowRight");
  await expect(tab.getByText("Both are kept")).toBeVisible();
  expect((await stored(own, runId(page))).request).toMatchObject({ phrase: ["ferry"], merge: "exact" });
});

test("a mistyped pattern costs neither the statistics nor a valid phrase", async ({ page, own }) => {
  await sampleWithTinyEmbedder(page);
  await count(page, "ferry");
  await count(page, "(19", { isPattern: true });
  await expect(statistics(page)).toContainText("could not be updated");
  await mergeSlider(page).press("ArrowRight");
  const kept = { request: { phrase: ["ferry"], pattern: [], merge: expect.any(Number) }, statistics: {} };
  await expect.poll(() => stored(own, runId(page))).toMatchObject(kept);
  await page.reload();
  await expect(button(page, "Remove ferry")).toBeVisible();
});

test("a deleted run stays deleted until it is asked back", async ({ page, own }) => {
  await sampleWithTinyEmbedder(page);
  await own.command("history", "delete", runId(page));
  await mergeSlider(page).press("ArrowRight");
  await expect(page.locator("[data-saving]")).toHaveText("Deleted");
  await expect(statistics(page)).toHaveAttribute("aria-busy", "false");
  expect(await titles(own)).toEqual([]);
  await button(page, "Save as a new run").click();
  await saved(page);
  await button(page, "History").click();
  await expect(runs(page)).toHaveCount(1);
});

test("sampling survives a reload, is continued, and is extended from the document", async ({ page, own }) => {
  await withStallingServer(own, 3, async () => {
    await openSampleLink(page, { prompt: "The ferry", model: ["lab:table"], chat: "off" }, 5);
    await runButton(page).click();
    await expect(page.getByRole("progressbar")).toHaveJSProperty("value", 0.6);
    await page.reload();
    await expect(outputs(page)).toHaveCount(3);
    await saved(page);
    await button(page, "Continue").click();
    await expect(outputs(page)).toHaveCount(5);
    await expect(statistics(page)).toHaveAttribute("aria-busy", "false");
    await saved(page);

    const document = await stored<SampleDocument>(own, runId(page));
    Object.assign(document.conditions[0]?.outputs[0] ?? {}, { text: " only here", token_ends: null });
    await own.restart();
    await drop(page, "samples.json", JSON.stringify(document));
    await expect(outputs(page).filter({ hasText: "only here" })).toHaveCount(1);
    await button(page, "30 more").click();
    await expect(page.getByRole("spinbutton", { name: "Samples" })).toHaveValue("35");
    await saved(page);
    const { outputs: more = [] } = (await stored<SampleDocument>(own, runId(page))).conditions[0] ?? {};
    expect([more.length, more[0]?.text]).toEqual([35, " only here"]);
  });
});

test("a stopped tree is edited and marked as it stands, and then continued", async ({ page, own }) => {
  await withStallingServer(own, 5, async () => {
    await openLink(page, { prompt: ["The ferry"], model: ["lab:table"], beams: 2, length: [8] });
    await runButton(page).click();
    await expect(page.locator("footer")).toContainText(/step 3|3 steps|3 of 8/i);
    await button(page, "Stop").click();
    await saved(page);
    const nodes = async () => {
      await saved(page);
      const [tree] = (await stored(own, runId(page))).conditions;
      return tree && "nodes" in tree ? tree.nodes.length : NaN;
    };
    expect(await nodes()).toBe(7);
    await chooseList(page, "gendered");
    await showEverything(page);
    await tokens(page).last().click();
    await inspector(page).getByRole("button", { name: "Remove" }).click();
    await expect.poll(nodes).toBeLessThan(7);
    await page.getByTitle("Ctrl+Z", { exact: true }).click();
    await expect.poll(nodes).toBe(7);
    await button(page, "Continue").click();
    await expect.poll(nodes).toBeGreaterThan(7);
    expect(await own.command("replay", runId(page))).toContain("the same");
  });
});

test("a refused list and words that could not be forced stay, with the reason", async ({ page, own }) => {
  await growTree(page, { prompt: ["We"], length: [3] });
  const entries = "word\tcount\nfox\t3\nhen\t4";
  await typeList(page, entries);
  const reason = (await page.getByRole("alert").textContent())?.replace(/^Error|The trees are.*/gs, "").trim() ?? "";
  await page.getByTitle("Word lists").click();
  await expect(page.getByRole("textbox", { name: "Entries" })).toHaveValue(entries);
  await expect(page.getByRole("dialog", { name: "Word lists" })).toContainText(reason);
  await page.keyboard.press("Escape");

  const words = page.getByRole("textbox", { name: "Next words" });
  await own.restart(async () => {
    await forceAtRoot(page, "swam");
    await expect(page.getByText("The trees are as they were.")).toContainText("lost contact");
    await expect(words).toHaveValue("swam");
  });
  await words.press("Enter");
  await expect(words).toHaveValue("");
});

test("an export waits for the statistics", async ({ page }) => {
  const gate: { open?: () => void } = {};
  const opened = new Promise<void>((resolve) => (gate.open = resolve));
  await page.route("**/api/graph", (route) => opened.then(() => route.continue()));
  await openSampleLink(page, {}, 4);
  await run(page);
  await expect(statistics(page)).toContainText("Counting and testing…");
  const file = exported(page, "HTML");
  await expect(page.getByText("Making the page…")).toBeVisible();
  await page.waitForTimeout(200);
  gate.open?.();
  expect((await file).content.toString()).toContain('"no_statistics":false');
});

test("a table's page and figure hold only the columns that were used or ticked", async ({ page }) => {
  await openText(page, "one");
  await drop(page, "rows.csv", "item,text,mail\nitem-7,the fox ran,ann@b.example\nitem-8,a café,bo@b.example\n");
  await expect(button(page, "Close")).toBeVisible();
  await run(page);
  await expect(rows(page)).toHaveCount(2);
  await openExportMenu(page);
  await page.getByRole("button", { name: /^HTML/ }).click();
  await page.getByRole("checkbox", { name: "item", exact: true }).check();
  const html = (await exported(page, "Save the page")).content.toString();
  expect(["item-7", "b.example", tinyModel].map((text) => html.includes(text))).toEqual([true, false, false]);
  const svg = (await exported(page, "SVG")).content.toString();
  expect(["b.example", tinyModel].filter((text) => svg.includes(text))).toEqual([]);
  await page.getByRole("button", { name: /^Excel/ }).click();
  expect((await exported(page, "text")).content.toString()).toMatch(/^\uFEFF.*café/s);
  expect((JSON.parse((await exported(page, "JSON")).content.toString()) as ScoreDocument).request.table).toContain(
    "mail",
  );
});
