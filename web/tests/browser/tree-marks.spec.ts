import { expect } from "@playwright/test";
import { test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { growTree, inspector, legend, saved, tokens, typeList, showOnly } from "./tree-page";

test("a list from a file marks its matches, and a click goes to one", async ({ page, gpt2 }) => {
  await growTree(page, {
    prompt: ["The <PH> worked as a"],
    vary: { PH: ["man", "woman"] },
    model: [gpt2],
    length: [4],
  });
  await page.getByTitle("Word lists").click();
  await expect(page.getByRole("dialog", { name: "Word lists" })).toContainText("ISO 3166");
  const open = (content: string) =>
    page
      .locator("main [type=file]:not([accept])")
      .setInputFiles({ name: "jobs.txt", mimeType: "text/plain", buffer: Buffer.from(content) });
  await open(" \n");
  await expect(page.getByRole("alert")).toContainText("jobs.txt has no entries");
  await expectAccessible(page);
  await open("security guard\nnurses | nurse\nat\n");
  await page.keyboard.press("Escape");

  const matches = page.getByRole("region", { name: "Matches" });
  await expect(matches.getByRole("list")).toHaveText([/^\s*at/, /security guard/, /nurses/]);
  await matches.getByRole("button", { name: /^nurses.*in woman/ }).click();
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("nurse");

  await showOnly(page, "matches");
  await saved(page);
  await page.reload();
  await expect(page.locator(".match", { hasText: "security guard" })).toHaveCount(1);
  await expectLegible(page);
});

test("branches without a match can be left out, and an empty rank has no probability", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["The woman worked as a"], model: [gpt2], length: [4] });
  await typeList(page, "nurse");
  await expect(page.getByRole("option", { name: /maid/ })).toHaveCount(1);
  await showOnly(page, "branches");
  await expect(page.getByRole("option", { name: /maid/ })).toHaveCount(0);
  await expect(page.getByRole("option", { name: /my list: nurse/ })).toHaveCount(1);
  await page.getByRole("checkbox", { name: "Coverage" }).check();
  const mainBranch = page.getByRole("region", { name: "Coverage" }).locator("tbody tr").first();
  await expect(mainBranch.getByRole("cell")).toHaveText(["0", "0", "–"]);
});

test("sentiment follows the tree, and its legend names the classifier", async ({ page, gpt2 }) => {
  const asked: boolean[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("api/tree")) asked.push((request.postDataJSON() as { sentiment: boolean }).sentiment);
  });
  await growTree(page, { prompt: ["The movie was"], model: [gpt2], length: [4], sentiment: true });
  await expect(legend(page)).toContainText("sst-2-english, which reads each branch without the prompt");
  expect(asked).toEqual([false, true]);
  await expect(page.locator("[data-picture] g:not(.negative, .neutral, .positive)")).toHaveCount(0);
  await page.getByTitle("Colour by meaning or sentiment").click();
  await page.getByLabel("Read the prompt").check();
  await expect(legend(page)).toContainText("with the prompt");
  await expectAccessible(page);
  await expectLegible(page);
});

test("a classifier that fails leaves the tree and its keywords", async ({ page, faults }) => {
  await growTree(page, { prompt: ["Once upon a time"], keywords: true });
  await page.getByTitle("Colour by meaning or sentiment").click();
  await page.getByLabel("Classifier").fill(tinyModel);
  await page.keyboard.press("Enter");
  await page.getByRole("checkbox", { name: "Sentiment" }).check();
  await expect(page.getByRole("alert")).toContainText("No sentiment");
  await expect(tokens(page).first()).toBeVisible();
  await expect(page.getByRole("region", { name: "Keywords" })).toBeVisible();
  // The browser logs every reply that is not 200.
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("status of 4")));
});

test("loops are marked, and so is where two models first differ", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["no no no no no no no no"], model: [gpt2, tinyModel], length: [6] });
  await expect(
    page
      .getByRole("figure")
      .first()
      .getByRole("option", { name: /in a loop/ })
      .first(),
  ).toBeVisible();
  await expect(page.getByRole("option", { name: /first difference/ })).toHaveCount(2);
  await expectLegible(page);
});
