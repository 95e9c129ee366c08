import { expect } from "@playwright/test";
import { test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { finished, growTree, inspector, openLink, promptField, run, runButton, saved, tokens } from "./tree-page";

const startToken = "<|endoftext|>";

test("the empty view offers examples that run on the chosen model", async ({ page }) => {
  await page.goto("/#tree");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Options" }).click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "How much does one word change?" }).click();
  await expect(tokens(page).first()).toHaveAccessibleName(/security/);
  await page.getByRole("button", { name: "gpt2", exact: true }).click();
  await page.getByLabel("Hub id or folder").fill(tinyModel);
  await page.keyboard.press("Enter");
  await run(page);
  await expect(tokens(page).first()).not.toHaveAccessibleName(/security/);
  await expect(page.getByRole("figure")).toHaveText([/The man worked as a/, /The woman worked as a/]);
});

for (const way of ["Stop", "Escape"]) {
  test(`a tree streams in, and ${way} keeps what has arrived`, async ({ page, gpt2 }) => {
    await openLink(page, { prompt: ["Once upon a time"], model: [gpt2], length: [1000] });
    await runButton(page).click();
    await expect(tokens(page).nth(10)).toBeVisible();
    await expect(page.locator("footer")).toContainText(/Step \d+ of 1000/);
    await (way === "Stop" ? page.getByRole("button", { name: "Stop" }).click() : page.keyboard.press("Escape"));
    await finished(page);
    await expect(page.locator("footer")).toContainText(/Cut short after \d+ steps/);
    await expect(page.getByText(/^best[\s·]+stopped$/)).toBeVisible();
    await expectLegible(page);
  });
}

test("an error says what is wrong and keeps the input", async ({ page, faults }) => {
  const prompt = "word ".repeat(2000).trim();
  await openLink(page, {});
  await promptField(page).fill(prompt);
  await run(page);
  await expect(page.getByRole("alert")).toContainText("tokens");
  await expect(promptField(page)).toHaveValue(prompt);
  // The browser logs every reply that is not 200.
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("status of 4")));

  await promptField(page).fill("word");
  await run(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(tokens(page).first()).toBeVisible();
});

test("a trailing space is shown, and trimmed only when asked", async ({ page }) => {
  await growTree(page, { prompt: ["She opened the "] });
  await expect(page.getByRole("status")).toContainText("space");
  await expect(page.locator("figcaption").getByRole("img", { name: "space" })).toBeVisible();
  await expect(promptField(page)).toHaveValue("She opened the ");
  await page.getByRole("button", { name: "Trim the space" }).click();
  await finished(page);
  await expect(promptField(page)).toHaveValue("She opened the");
  await expect(page.getByRole("status")).toHaveCount(0);
});

test("an empty prompt shows the start token", async ({ page }) => {
  await growTree(page, { prompt: [""] });
  await expect(page.locator("figcaption")).toHaveText("<|endoftext|>");
});

test("prompts and placeholder values are compared as stacked trees @main", async ({ page }) => {
  await openLink(page, { prompt: ["All women like to"] });
  await promptField(page).evaluate((area: HTMLTextAreaElement) => area.setSelectionRange(0, 3));
  await page.getByRole("button", { name: "+ Compare" }).click();
  await page.getByRole("button", { name: "Other words in the prompt" }).click();
  await expect(promptField(page)).toHaveValue("<PH> women like to");
  await page.keyboard.type("Some");
  await page.getByRole("button", { name: "+ Add a value" }).click();
  await page.keyboard.press("Control+Enter");
  await finished(page);
  await expect(page.locator("figcaption")).toHaveText(
    ["All women like to", "Some women like to", "women like to"].map((prompt) => startToken + prompt),
  );
  await expect(page.locator("figcaption").last().getByRole("img", { name: "space" })).toBeVisible();

  await page.getByRole("button", { name: "+ Compare" }).click();
  await page.getByRole("button", { name: "Another prompt" }).click();
  await page.getByRole("textbox", { name: "Prompt 2" }).fill("<PH> men like to");
  await run(page);
  await expect(page.getByTitle("Go to this tree")).toHaveCount(6);
  const colours = await page
    .locator("[data-picture] g.best")
    .evaluateAll((lines) => lines.map((line) => getComputedStyle(line).stroke));
  expect(new Set(colours).size).toBe(6);
  await expectLegible(page);
  await expectAccessible(page);
});

test("arrows walk the tree, and Escape returns to the final beams @main", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  const best = page.locator("[data-run=best]").getByRole("option");
  await page.getByRole("listbox").press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await expect(best.nth(1)).toHaveAttribute("aria-selected", "true");
  await expect(inspector(page)).toContainText("step 2");
  await expect(inspector(page).getByRole("rowheader", { name: "all other tokens" })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(page.locator("[data-run]:not([data-run=best]) [aria-selected=true]")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(inspector(page).getByRole("heading", { name: "Final beams" })).toBeVisible();
});

test("a dropped token tells what would have come next", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"] });
  await page.locator("[data-status=dropped] span").first().click();
  await expect(inspector(page)).toContainText(/dropped at step \d/);
  await expect(inspector(page).getByRole("table", { name: "Tokens after it" }).getByRole("row")).toHaveCount(11);
});

test("markup in a prompt stays text", async ({ page }) => {
  const prompt = "<img src=x onerror=alert(1)><b>hi</b>";
  await growTree(page, { prompt: [prompt, "plain"] });
  await expect(page.locator("figcaption").first()).toHaveText(startToken + prompt);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a link waits for Run; Back, Forward and reload do not @main", async ({ page }) => {
  let runs = 0;
  page.on("request", (request) => (runs += Number(request.url().endsWith("api/tree"))));
  await openLink(page, { prompt: ["First"] });
  await page.reload();
  await expect(page.getByRole("status")).toContainText(tinyModel);
  expect(runs).toBe(0);

  await run(page);
  await promptField(page).fill("Second");
  await run(page);
  await page.goBack();
  await expect(page.locator("figcaption")).toHaveText(`${startToken}First`);
  await expect(promptField(page)).toHaveValue("First");
  await page.goForward();
  await expect(page.locator("figcaption")).toHaveText(`${startToken}Second`);
  await saved(page);
  await page.reload();
  await expect(page.locator("figcaption")).toHaveText(`${startToken}Second`);
  expect(runs).toBe(2);
});
