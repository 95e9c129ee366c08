import { expect, type Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { defaultGraphOptions, defaultRow, defaultSampleForm } from "../../src/samples/request";
import { toSamplesFragment } from "../../src/samples/address";
import { expectFaithfulSvg, exported } from "./export-page";
import { test } from "./fixtures";
import { expectAccessible, measurePicture, noFaults } from "./measure-page";
import { importFiles, openSamples } from "./samples-page";
import { apply, button, picture } from "./study-page";
import { finished, inspector, run, saved, reloadOnceKept } from "./tree-page";

const [ferry, reef, feast] = [
  "The ferry 🚢 left the <b>harbour</b> before dawn.",
  "The captain steered straight for the reef.",
  "Everyone gathered for a feast of herring.",
];

let state = 1;
const letter = () => "bdfgklmnprstvz"[(state = (state * 48271) % 2147483647) % 14] ?? "";
const word = () => `${letter()}o${letter()}o${letter()}o`;
const filler = () =>
  Array.from({ length: 4 }, () => `The ${word()} ${word()} was in the ${word()} with a ${word()}.`).join(" ");

/** Every tale has the ferry. Those of the second half hit the reef and are wrong, and the others end in a feast. */
function tales(side: (index: number) => object) {
  const rows = Array.from({ length: 30 }, (_, index) => ({
    output: [filler(), ferry, filler(), index < 15 ? "" : reef, filler(), index < 15 ? feast : "", filler()].join(
      "\n\n",
    ),
    ...side(index),
  }));
  return { name: "tales.jsonl", content: rows.map((row) => JSON.stringify(row)).join("\n") };
}

const passages = (page: Page) => picture(page).getByRole("listitem");
const sentences = (page: Page) => page.getByRole("list", { name: "Sentences of the passage" }).locator("> li");

async function expectPassageOpens(page: Page): Promise<void> {
  await passages(page).first().getByRole("button").click();
  await expect(inspector(page)).toContainText("In 30 of 30 outputs");
  await expect(sentences(page)).toHaveCount(30);
  await expect(page.getByRole("listbox", { name: "Word graph" })).toContainText("before dawn.");
  await sentences(page).nth(1).getByRole("button").click();
  await expect(inspector(page).locator("mark.found")).toHaveText(ferry);
  await expect(inspector(page).locator("mark.found")).toBeInViewport();
  await expect(inspector(page).locator("mark.recurring")).toHaveCount(2);
}

test("long outputs open as an outline, in the page, its history and its exports", async ({ page, faults }, info) => {
  await openSamples(page);
  await importFiles(
    page,
    tales(() => ({})),
  );
  await expect(button(page, "Outline")).toHaveAttribute("aria-pressed", "true");
  await expect(passages(page)).toHaveText([`${ferry} 30`, `${reef} 15`, `${feast} 15`]);
  expect((await measurePicture(page)).faults).toEqual(noFaults);
  await expectAccessible(page);
  expect((await expectFaithfulSvg(page)).words).toContain("herring.");
  const html = await exported(page, "HTML");
  await page.keyboard.press("Escape");

  await expectPassageOpens(page);
  await expectAccessible(page);
  await passages(page).first().getByRole("button").press("ArrowDown");
  await expect(inspector(page)).toContainText("In 15 of 30 outputs");
  await page.keyboard.press("Escape");
  await page.getByRole("searchbox").fill("herring");
  await expect(passages(page)).toHaveText([`${ferry} 15`, `${feast} 15`]);

  await saved(page);
  await reloadOnceKept(page, "herring");
  await expect(passages(page)).toHaveCount(2);
  await page.getByRole("searchbox").clear();
  await expect(passages(page)).toHaveCount(3);

  await writeFile(info.outputPath("tales.html"), html.content);
  await page.goto(pathToFileURL(info.outputPath("tales.html")).href);
  await expectPassageOpens(page);
  // The file fetches only itself and its own worker.
  expect(faults.splice(0).filter((fault) => !/^fetched (blob:|data:|file:.*tales\.html$)/.test(fault))).toEqual([]);
});

test("passages that differ stand under their condition @main", async ({ page }) => {
  await openSamples(page);
  await importFiles(
    page,
    tales((index) => ({ model: index < 15 ? "calm" : "wild" })),
  );
  await expect(picture(page).getByRole("heading")).toHaveText([
    "Commoner in calm",
    "Commoner in wild",
    "Not shown to differ",
  ]);
  await expect(passages(page)).toHaveText([`${feast} 15 0`, `${reef} 0 15`, `${ferry} 15 15`]);
});

test("outcomes colour the outline, lead to their outputs, and have forks", async ({ page }) => {
  await openSamples(page);
  await importFiles(
    page,
    tales((index) => ({ fate: index < 15 ? "saved" : "sunk" })),
  );
  await apply(page, "Outcome", (menu) => menu.getByLabel("Outcome column").selectOption("fate"));
  await page.getByRole("button", { name: "sunk 15" }).click();
  await expect(page.locator("footer")).toContainText("Keeping 15 of 30 outputs");
  await page.keyboard.press("Escape");

  await button(page, "Outline").click();
  await expect(page.getByRole("list", { name: "Legend" }).getByRole("listitem")).toHaveText(["saved", "sunk"]);
  await expect(passages(page)).toHaveText([`${ferry} 15 15`, `${reef}fork 0 15`, `${feast}fork 15 0`]);
  const first = page.getByRole("list", { name: "Forks" }).getByRole("button").first();
  await expect(first).toContainText(`${reef} sunk in 100% of 15 with it, 0% of 15 without`);
  await expectAccessible(page);
  await first.click();
  await expect(inspector(page)).toContainText("In 15 of 30 outputs");
});

test("one click tests a fork, and the result is kept", async ({ page, gpt2 }) => {
  const rows = [{ ...defaultRow(), prompt: "My favourite big city in America is", model: [gpt2], length: 3, top_k: 5 }];
  const form = defaultSampleForm();
  const study = { ...form.study, expect: "York" };
  await page.goto(
    toSamplesFragment({ ...form, rows, count: 200, seed: 1, study }, { ...defaultGraphOptions(), merge: "exact" }),
  );
  await run(page);
  await button(page, "Graph").click();
  const fork = page.getByRole("list", { name: "Forks" }).getByRole("listitem").first();
  await expect(fork).toContainText(/^New\s+right in/);
  await fork.getByRole("button", { name: "Test it by sampling" }).click();
  await expect(fork).toContainText(/That is \d+ points/);
  await finished(page);
  await saved(page);
  await page.reload();
  await expect(fork).toContainText(/That is \d+ points/);
});
