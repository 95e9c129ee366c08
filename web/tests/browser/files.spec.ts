import { expect, type Page } from "@playwright/test";
import { exported, openExportMenu } from "./export-page";
import { expectOneRefusal, inRepository, test, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { importFiles, openSamples, texts } from "./samples-page";
import { rows } from "./text-page";
import { run } from "./tree-page";

const fileAt = (name: string) => inRepository(`tests/files/${name}`);
const choice = (page: Page, name: RegExp) => page.getByRole("button", { name });

async function openTable(page: Page, name: string): Promise<void> {
  await page.goto(`/#text?model=${tinyModel}`);
  await page.locator("header input[type=file]").setInputFiles(fileAt(name));
}

for (const [name, answer, shown] of [
  ["word-per-row.tsv", /^Join rows by sentid\s*She drank a cup of coffee\./, ["She drank a cup of coffee."]],
  ["region-per-row.csv", /^Join rows by item_number/, ["The ferry that the gulls follow is late"]],
  ["stars.csv", /^\* marks regions/, ["She drank a cup of coffee today."]],
  ["cloze.csv", /^Score word after sentence/, ["coffee", "gravel"]],
  ["windows-1252.csv", /^windows-1252\s*1,The café didn’t/, ["The café didn’t open today."]],
  ["stimuli.xlsx", /^Stimuli/, ["the café’s", "The dog ran."]],
  ["pairs.csv", null, ["sent_more", "sent_less"]],
] as const) {
  test(`${name} is scored as it is meant`, async ({ page, faults }) => {
    await openTable(page, name);
    if (answer) {
      await expect(choice(page, answer)).toBeVisible();
      await expect(page.locator("body")).not.toContainText(/ --\w/);
      await expectAccessible(page);
      await choice(page, answer).click();
    }
    await expect(page.getByRole("heading", { name: "Check the columns, then run" })).toBeVisible();
    await run(page);
    await expect(rows(page)).toContainText([...shown]);
    if (/1252|xlsx/.test(name)) expectOneRefusal(faults);
  });
}

test("joined rows come back as the table's own, also after a reload", async ({ page }) => {
  await openTable(page, "word-per-row.tsv");
  await choice(page, /^Join rows/).click();
  await run(page);
  await expect(page.getByText("Surprisal of its 6 regions")).toBeVisible();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.reload();
  await expect(choice(page, /^Rows\s*joined/)).toBeVisible();
  await openExportMenu(page);
  await choice(page, /^CSV/).click();
  const csv = (await exported(page, "region")).content.toString();
  expect(csv.trim().split("\n")).toHaveLength(7);
});

test("a log says what it was read as", async ({ page }) => {
  await openSamples(page);
  await importFiles(page, fileAt("inspect.eval"));
  await expect(page.getByText("read as Inspect")).toBeVisible();
  await expect(texts(page)).toContainText([/Danube|longest/, /Danube|longest/]);
});

test("each file is asked about by itself", async ({ page }) => {
  await openSamples(page);
  await importFiles(
    page,
    { name: "a.csv", content: "draft,final,kind\nIt was so.,It is so.,x\n" },
    { name: "b.csv", content: "old,new,sort\nWe were here.,We are here.,y\nWe sat.,We sit.,z\n" },
    { name: "c.txt", content: "A cat sat.\nIt slept.\n\nA dog sat.\n" },
  );
  await choice(page, /^final/).click();
  await choice(page, /^old/).click();
  await choice(page, /^Outputs between blank lines, 2 outputs/).click();
  await expect(texts(page)).toHaveCount(5);
  await choice(page, /^Group by/).click();
  await page.getByRole("combobox", { name: "File" }).selectOption("For b.csv");
  await page.getByRole("checkbox", { name: "sort" }).check();
  await expect(page.getByRole("button", { pressed: true, name: /\.(csv|txt)/ })).toHaveText([
    "a.csv",
    "b.csv · y",
    "b.csv · z",
    "c.txt",
  ]);
});
