import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import type { GraphRequest } from "../../src/api/types";
import { test } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { importFiles, openSampleLink, openSamples, pickConditions } from "./samples-page";
import { finished, run } from "./tree-page";

const statistics = (page: Page) => page.getByRole("region", { name: "Statistics" });
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const rows = (page: Page, name: string) => page.getByRole("list", { name, exact: true }).getByRole("listitem");
const tally = (page: Page) => page.getByRole("heading", { name: /\d outputs?$/ });

async function openRealData(page: Page, name: string, ...labels: RegExp[]) {
  const folder = process.env.OTHERWORDS_TEST_DATA;
  test.skip(!folder, `OTHERWORDS_TEST_DATA does not name the folder that has ${name}.`);
  await openSamples(page);
  await importFiles(page, join(folder ?? "", name));
  await pickConditions(page, ...labels);
}

test("a common name needs no click, and a theme one", async ({ page }) => {
  await openRealData(page, "examples.jsonl", /short biography/);
  await rows(page, "Commonest names")
    .getByRole("button", { name: /^Elara: 18 of 30 / })
    .click();
  await expect(tally(page)).toHaveText("18 of 30 outputs");
  await expect(rows(page, "Outputs").first().locator("mark").first()).toHaveText("Elara");
  await expectAccessible(page);
  await button(page, "Clear filter").click();
  await expect(tally(page)).toHaveText("30 outputs");
  await button(page, "Modes").click();
  await expect(statistics(page)).toContainText("words alone");
  await button(page, /^Typical/)
    .first()
    .click();
  await expect(rows(page, "Outputs").getByRole("button", { pressed: true })).toHaveCount(1);
  await expectAccessible(page);
});

test("two clicks say whether two prompts differ, and show a phrase's outputs in the graph", async ({ page }) => {
  await openRealData(page, "presidents.jsonl", /^Taft/, /^Lincoln/);
  await button(page, "Is it real?").click();
  await expect(statistics(page)).toContainText(/“Taft” and “Lincoln” differ.*lincoln, taft.*attainable is 0\.001/s);
  await expect(button(page, /^Civil War in Taft: 0 of 50 /)).toBeVisible();
  await button(page, /^Civil War in Lincoln: 50 of 50 /).click();
  await expect(tally(page)).toHaveText("50 of 100 outputs");
  await expect(page.locator("footer")).toContainText("Keeping 50 of 100 outputs");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(tally(page)).toHaveText("100 outputs");
});

test("a sweep of numbers has a histogram, a matrix and a curve, and takes the user's measures", async ({
  page,
  faults,
}) => {
  const lines = [1, 3, 12].flatMap((kinds, step) =>
    Array.from({ length: 12 }, (_, index) => `Pick,${(step + 1) / 2},${7 + (index % kinds)}`),
  );
  await openSamples(page);
  await importFiles(page, { name: "sweep.csv", content: `prompt,temperature,output\n${lines.join("\n")}` });
  await page.getByRole("button", { name: "Group by" }).click();
  await page.getByRole("checkbox", { name: "temperature" }).check();
  await page.keyboard.press("Escape");
  await button(page, /^8 in .*: 4 of 12 /)
    .first()
    .click();
  await expect(tally(page)).toHaveText("4 of 36 outputs");

  for (const pattern of ["^1\\d", "("]) {
    await button(page, "+ Phrase").click();
    await page.getByLabel("What to count").fill(pattern);
    await page.getByLabel("Regular expression").check();
    await button(page, "Count").click();
    await expect(rows(page, "Your own")).toHaveText([/9\s*75%/]);
  }
  await expect(statistics(page)).toContainText("could not be updated");
  await expect(page.getByRole("listbox", { name: "Word graph" })).toBeVisible();
  await expectAccessible(page);
  // The browser logs the refusal.
  expect(faults.splice(0).filter((fault) => !fault.includes("400"))).toEqual([]);
  await button(page, "Remove (").click();
  await button(page, "Remove ^1\\d").click();
  await expect(rows(page, "Your own")).toHaveCount(0);

  await button(page, "Is it real?").click();
  await button(page, /1 against .*1\.5: p/).click();
  await expect(tally(page)).toHaveText("24 of 36 outputs");
  await expect(statistics(page)).toContainText(/1” and “.*1\.5”/);
  await expectAccessible(page);
  await button(page, "Diversity").click();
  await button(page, /0\.5: 0\.10$/).click();
  await expect(tally(page)).toHaveText("12 of 36 outputs");
  await expectAccessible(page);
});

test("statistics follow the picture, and are fetched again only for new outputs", async ({ page }) => {
  const sent: Partial<GraphRequest>[] = [];
  page.on(
    "request",
    (request) => /api\/(graph|sample)$/.test(request.url()) && sent.push(request.postDataJSON() as GraphRequest),
  );
  const settled = async () => {
    await finished(page);
    await expect(statistics(page)).toHaveAttribute("aria-busy", "false");
  };
  await openSampleLink(page);
  await run(page);
  await settled();
  await page.getByRole("button", { name: "Split by" }).click();
  await page.getByRole("combobox", { name: "Split by" }).selectOption("phrase");
  await page.keyboard.press("Escape");
  await settled();
  await button(page, "30 more").click();
  await expect(tally(page)).toHaveText("38 outputs");
  await settled();
  expect(sent.map((request) => request.no_statistics ?? false)).toEqual([true, false, true, true, false]);
  expect(sent[1]?.seed).toBe(sent[0]?.seed);
});
