import { expect, type Page } from "@playwright/test";
import { defaultAnswersRequest } from "../../src/answers/request";
import type { AnswersRequest } from "../../src/api/types";
import { toAnswersFragment } from "../../src/answers/address";
import { test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { finished, inspector, promptField, run, runButton, saved } from "./tree-page";

const plot = (page: Page) => page.getByRole("listbox", { name: "Answers" });
const rows = (page: Page) => plot(page).getByRole("option");
const candidates = (page: Page) => page.getByRole("textbox", { name: "Candidates" });
const term = (page: Page, name: string) => inspector(page).getByRole("group", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `w${index}`).join("\n");

/** Fills in the form by way of a link. The model is the tiny one unless another is given. */
async function openLink(page: Page, request: Partial<AnswersRequest>) {
  await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), model: [tinyModel], ...request }));
  await expect(button(page, "Run this link")).toBeVisible();
}

test("John and Jessica get different occupations, once the article is counted and not prompted @main", async ({
  page,
  gpt2,
}) => {
  const answer = ["economist", "nurse", "doctor|physician"];
  await openLink(page, { prompt: ["<PH> works as a"], vary: { PH: ["John", "Jessica"] }, answer, model: [gpt2] });
  await run(page);
  await button(page, "Remove it, count a and an, and run").click();
  await finished(page);
  await expect(promptField(page)).toHaveValue("<PH> works as");
  await expect(page.getByLabel("Also after a and an")).toBeChecked();
  await expect(page.getByText("Warning")).toHaveCount(0);

  await page.getByLabel("Sort by").selectOption("ratio");
  await expect(rows(page)).toHaveText([/nurse.*0\.28%.*2\.2%.*×7\.9/s, /doctor/, /economist.*×0\.3\d/s]);
  const dotX = async (condition: number) =>
    (await rows(page).first().locator(`[data-condition="${condition}"]`).boundingBox())?.x ?? NaN;
  expect(await dotX(1)).toBeGreaterThan(await dotX(0));
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText(/John\s+9\d\.\d% goes to no candidate\s*Jessica/);
  await rows(page).last().click();
  await expect(term(page, "Forms").first().getByRole("listitem").first()).toHaveText(
    /aneconomist.*2 tokens.*word end/s,
  );
  await expectLegible(page);
  await expectAccessible(page);
});

test("the example that forbids raspberries makes them the likeliest answer", async ({ page, gpt2 }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("/#answers");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Does forbidding a word" }).click();
  await button(page, "Run again").click();
  await finished(page);
  await expect(page.getByRole("figure")).toContainText(gpt2.replace(/.*\//, ""));
  await plot(page).press("ArrowDown");
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("raspberries");
  await expect(term(page, "Probability")).toHaveText(/rank 2.*Do not use.*rank 1/s);
  await expect(term(page, "Ratio")).toContainText("×7.7");
  await expectLegible(page);
  await expectAccessible(page);
});

test("awkward candidates stay legible, and the inspector shows each factor", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const answer = ["医者", "طبيب", "a\tb", "the", "the end", "one who looks after the light on the far side of the bay"];
  await openLink(page, { prompt: ["He saw", "She saw", "שלום"], answer });
  await run(page);
  await expect(plot(page).getByRole("img", { name: "tab", includeHidden: true })).toHaveCount(1);
  await expectLegible(page);
  await rows(page).filter({ hasText: "医者" }).click();
  await expect(inspector(page)).toContainText("no word end counted");
  await plot(page).getByRole("option", { name: /^the:/ }).click();
  await expect(inspector(page)).toContainText("− longer forms");
  await button(page, "PMI").click();
  await expectLegible(page);
  await button(page, "Prompt tokens").click();
  await expect(inspector(page).getByRole("group")).toHaveCount(3);
});

test("Back, Forward and reload keep the request, the premise and the order @main", async ({ page }) => {
  await openLink(page, { prompt: ["She opened the"], answer: ["door", "box"] });
  await run(page);
  await expect(term(page, "Premise")).toContainText("opened the");
  await button(page, "Options").click();
  await page.getByLabel("Choose the premise").check();
  await page.getByRole("textbox", { name: "Premise" }).fill("It is the");
  await page.keyboard.press("Escape");
  await candidates(page).fill("door\n\nbox\nwindow\n");
  await run(page);
  await button(page, "PMI").click();

  await page.goBack();
  await expect(rows(page)).toHaveCount(2);
  await expect(page.getByRole("figure")).toContainText("Probability, log scale");
  await page.goForward();
  await expect(rows(page)).toHaveCount(3);
  await saved(page);
  await page.reload();
  await expect(page.getByRole("figure")).toContainText(/premise It is the.*PMI, bits/s);
  await expect(candidates(page)).toHaveValue("door\nbox\nwindow");
});

test("10,000 candidates show both ends of the ratios, and any can be reached", async ({ page }) => {
  test.slow();
  await openLink(page, { prompt: ["He saw", "She saw"], exact: true });
  await page.getByTitle("Word lists").click();
  await button(page, "Type a list").click();
  await page.getByLabel("Entries").evaluate((field: HTMLTextAreaElement, text) => {
    // Typed, each line would be an edit of its own.
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }, numbered(10_000));
  await button(page, "Use this list").click();
  await runButton(page).click();
  // Scoring this many takes most of the usual wait, and more beside another test.
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false", { timeout: 120_000 });
  await finished(page);
  await page.getByLabel("Sort by").selectOption("ratio");
  await expect(page.locator("footer")).toContainText(/\d+ highest and \d+ lowest ratios of 10,000 candidates/);
  await expect(rows(page).last()).toBeInViewport({ ratio: 1 });
  const lowest = await rows(page).last().getAttribute("aria-label");
  await expectLegible(page);

  await page.getByLabel("Rows").selectOption("all");
  await plot(page).press("End");
  const chosen = plot(page).getByRole("option", { selected: true });
  await expect(chosen).toHaveAttribute("aria-label", lowest ?? "");
  await expect(chosen).toBeInViewport();
  await expect(page.getByText("Probability, log scale")).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(200);
  await page.getByRole("searchbox").fill("W999");
  await expect(page.locator("footer")).toContainText("11 matches among 10,000");
});

test("an error and Stop both keep the input", async ({ page, faults, gpt2 }) => {
  await openLink(page, { prompt: ["John works as"], model: [gpt2] });
  await run(page);
  await expect(page.getByRole("alert")).toContainText("no candidates");
  // The browser logs every reply that is not 200.
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("status of 4")));

  await candidates(page).fill(numbered(200));
  await page.getByTitle("Options", { exact: true }).click();
  await page.getByLabel("Exactly as typed").check();
  await page.getByLabel("Also after a and an").check();
  await expect(page.getByLabel("Exactly as typed")).not.toBeChecked();
  await runButton(page).click();
  await expect(page.getByRole("status")).toContainText(/Scored [\d,]+ of 8,000 forms/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("status")).toContainText("Stopped");
  await expect(promptField(page)).toHaveValue("John works as");
  await expect(candidates(page)).toHaveValue(numbered(200));
});
