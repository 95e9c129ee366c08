import { expect, type Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expectFaithfulSvg, exported, openExportMenu } from "./export-page";
import { inRepository, test as base, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { program } from "./program";
import { editor, marks, rows } from "./text-page";
import { growTree, inspector, showEverything, tokens } from "./tree-page";

const hostile = "=1+1 </script><!-- <img src=x onerror=alert(1)> &amp; \x1b[31m";
/** As it is drawn, less its spaces. */
const hostileDrawn = "=1+1</script><!--<imgsrc=xonerror=alert(1)>&amp;U+001B[31m";

const test = base.extend({
  // A file may ask for nothing but itself and what it holds. Only the page may ask its server.
  faults: async ({ page, serverUrl }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      const isOwn = page.url().startsWith("file:") ? request.isNavigationRequest() : url.startsWith(serverUrl);
      if (!isOwn && !/^(blob:|data:|file:.*\/exported\.html$)/.test(url)) faults.push(`fetched ${url}`);
    });
    await use(faults);
    expect(faults).toEqual([]);
  },
});

// Pictures must come out light all the same.
test.use({ colorScheme: "dark" });

async function writeHtml(...command: string[]): Promise<string> {
  const file = test.info().outputPath("exported.html");
  const env = { ...process.env, OTHERWORDS_HOME: test.info().outputPath("home") };
  await promisify(execFile)(program, [...command, "--offline", "-o", file], { env });
  return file;
}

async function openHtml(page: Page, ...command: string[]): Promise<void> {
  await page.goto(pathToFileURL(await writeHtml(...command)).href);
}

async function inputFile(name: string, content: string): Promise<string> {
  const file = test.info().outputPath(name);
  await writeFile(file, content);
  return file;
}

test("an exported tree can be read but not changed, and saves its pictures", async ({ page }) => {
  await openHtml(page, "tree", hostile, "Once", "-m", tinyModel, "--length", "10", "--beams", "4");
  await expect(page.getByRole("figure").first()).toContainText("</script><!-- <img");
  const opening = await tokens(page).count();
  await page.getByRole("slider", { name: "Detail" }).press("Home");
  await expect(tokens(page)).not.toHaveCount(opening);
  await showEverything(page);
  await tokens(page).first().locator("[data-label]").click();
  await expect(inspector(page)).toContainText(/surprisal/i);
  await expect(inspector(page).getByRole("button", { name: /Grow|Remove|Force|Sample|Text/ })).toHaveCount(0);

  const svg = await expectFaithfulSvg(page);
  expect(svg.words).toContain(hostileDrawn);
  expect(svg.description).toMatch(/^Model: .*gpt2\nProgram: otherwords \d.*\n(.*\n)*Command: otherwords tree /);
  const png = await exported(page, "PNG");
  expect(png.name).toBe("tree-1-1-script-img-src-x.png");
  expect([png.content.readUInt32BE(16), png.content.readUInt32BE(20)]).toEqual(svg.size.map((side) => 3 * side));
});

test("exported samples keep hovering, selection, merge levels and both layouts", async ({ page }) => {
  const outputs = [hostile, hostile, "The cat sat down", "The cat lay down", "The dog sat up", "A dog lay up"];
  const rows = outputs.map((text, index) => JSON.stringify({ text, side: index % 2 ? "odd" : "even" }));
  const file = await inputFile("outputs.jsonl", rows.join("\n"));
  await openHtml(page, "graph", file, "--by", "side", "--embedder", inRepository("tests/models/bert-embedding-mean"));
  const settled = () => expect(page.locator("[data-picture]")).toHaveAttribute("aria-busy", "false");
  await settled();
  const merged = await tokens(page).allTextContents();
  await page.getByRole("group", { name: "Merge similar" }).getByRole("button", { name: "exact" }).click();
  await expect(tokens(page)).not.toHaveText(merged);
  await page.getByRole("slider", { name: "Detail" }).press("End");
  await settled();
  expect((await expectFaithfulSvg(page)).words).toContain(hostileDrawn);
  await page.keyboard.press("Escape");

  const lit = page.locator("[data-strip] > svg > path");
  await expect(lit).toHaveCount(0);
  await tokens(page).filter({ hasText: "cat" }).hover();
  await expect(lit).not.toHaveCount(0);
  await tokens(page).filter({ hasText: "cat" }).click();
  await expect(page.locator("footer")).toContainText("Keeping 2 of 6 outputs");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Statistics" })).toBeVisible();

  await page.getByRole("button", { name: "Force" }).click();
  await page.getByRole("button", { name: "Side by side" }).click();
  await expect(page.getByRole("figure")).toHaveCount(2);
  await settled();
  expect((await expectFaithfulSvg(page)).words).toMatch(/even3outputs.*odd3outputs/);
});

test("an exported table has each text and measure, and its picture has the whole of a long text", async ({ page }) => {
  const long = `${"A line.\n".repeat(300)}The very end.`;
  const table = await inputFile("texts.jsonl", [hostile, long].map((text) => JSON.stringify({ text })).join("\n"));
  await openHtml(page, "score", "--table", table, "-m", tinyModel, "--measure", "surprisal", "--top", "1");
  await marks(page).first().click();
  await expect(inspector(page)).toContainText("In its place");
  await page.keyboard.type("typed");
  await expect(editor(page)).toContainText("=1+1 </script><!-- <img");
  await expect(editor(page)).not.toContainText("typed");
  expect((await expectFaithfulSvg(page)).words).toContain(hostileDrawn);

  await page.keyboard.press("Escape");
  await rows(page).last().click();
  await page.getByLabel("Measure").selectOption("entropy");
  await expect(page.locator("footer")).toContainText("entropy");
  await expect(editor(page)).not.toContainText("The very end.");
  expect((await expectFaithfulSvg(page)).words).toContain(long.replace(/\s/g, ""));
});

test("exported answers work in a notebook's frame, and say how they were made", async ({ page }) => {
  const file = await writeHtml("answers", "He is", "She is", "-m", tinyModel, "--answer", hostile, "--answer", "tall");
  await page.goto(pathToFileURL(file).href);
  await expectAccessible(page);
  expect((await expectFaithfulSvg(page)).words).toContain("</script><!--");
  expect(JSON.parse((await exported(page, "JSON")).content.toString())).toMatchObject({ kind: "answers" });

  await page.goto("about:blank");
  await page.setContent('<iframe sandbox="allow-scripts" width="900" height="440"></iframe>');
  await page
    .locator("iframe")
    .evaluate((frame, html) => frame.setAttribute("srcdoc", html), await readFile(file, "utf8"));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("option", { name: /^tall/ }).click();
  await expect(frame.getByRole("region", { name: "Inspector" })).toContainText("tall");
  await expect(frame.locator("footer")).toBeInViewport({ ratio: 1 });
  await frame.getByTitle("How this was made").click();
  await expect(frame.getByRole("textbox", { name: "Command" })).toHaveValue(/^otherwords answers 'He is'/);
});

test("the page exports its result in every form, as it is shown @main", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await page.goto("/#tree");
  await openExportMenu(page);
  await page.getByRole("button", { name: /^SVG/ }).click();
  await expect(page.getByRole("alert")).toHaveText("There is no picture to save yet.");
  await page.keyboard.press("Escape");

  await growTree(page, { prompt: ["Once upon"], list: ["occupations"] });
  await page.getByRole("button", { name: "Words", exact: true }).click();
  await page.getByRole("button", { name: "Zoom in" }).click();
  const zoom = await page.getByTitle("Back to 100%").innerText();
  await expectFaithfulSvg(page);
  const json = await exported(page, "JSON");
  expect(json.name).toBe("tree-once-upon.json");
  expect(JSON.parse(json.content.toString())).toMatchObject({ kind: "tree", request: { prompt: ["Once upon"] } });
  await page.getByRole("button", { name: /^CSV/ }).click();
  const csv = await exported(page, "branch rank");
  expect(csv.name).toBe("tree-once-upon-rank.csv");
  expect(csv.content.toString().split("\n")[0]).toContain("distinct");
  const html = await exported(page, "HTML");

  await page.getByRole("button", { name: /^Copy as command/ }).click();
  await expect(page.getByRole("dialog", { name: "Export" })).toContainText("Copied.");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  const prompt = page.getByRole("textbox", { name: "Prompt", exact: true });
  await prompt.clear();
  await prompt.press("ControlOrMeta+V");
  await expect(prompt).toHaveValue(/^otherwords tree 'Once upon' /);

  await page.goto(pathToFileURL(await inputFile("exported.html", html.content.toString())).href);
  await expect(page.getByRole("button", { name: "Words", exact: true })).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByTitle("Back to 100%")).toHaveText(zoom);
});
