import { expect, type Page } from "@playwright/test";
import type { ModelEntry } from "../../src/api/types";
import { test, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { openLink, run } from "./tree-page";

const openPicker = (page: Page) => page.getByTitle("Model", { exact: true }).click();
const picker = (page: Page) => page.getByRole("dialog", { name: "Model" });
const rows = (page: Page) => picker(page).getByRole("listitem");

function entry(id: string, fields: Partial<ModelEntry>): ModelEntry {
  return {
    id,
    revision: null,
    cached: true,
    size_bytes: 5e6,
    task: "causal",
    note: null,
    problem: null,
    engine: "own",
    fits: true,
    ...fields,
  };
}

test("the picker lists what the server has on disk", async ({ page, gpt2 }) => {
  await page.goto("/#tree");
  await openPicker(page);
  await expect(rows(page).filter({ hasText: gpt2 }).first()).toContainText("548 MB on disk");
});

test("the picker tells downloads from cached and unusable models, and refreshes after a run", async ({ page }) => {
  const large = entry("a/large", { cached: false, size_bytes: 5.69e9, note: "A <b>big</b> one." });
  const broken = entry("a/broken", { task: null, problem: "Its architecture is t5." });
  const models = [entry("a/small", {}), large, entry("a/encoder", { task: "masked" }), broken];
  await page.route("**/api/models", (route) => route.fulfill({ json: { models } }));
  await openLink(page, {});
  await openPicker(page);
  await expect(rows(page)).toHaveText([
    "a/small 5 MB on disk",
    "a/large 5.69 GB to download A <b>big</b> one.",
    tinyModel,
  ]);
  await expect(page.getByText("Its architecture is t5.")).toBeHidden();
  await page.getByText("1 cached model cannot run").click();
  await expect(page.getByText("Its architecture is t5.")).toBeVisible();
  await expectAccessible(page);

  large.cached = true;
  await run(page);
  await openPicker(page);
  await expect(rows(page).nth(1)).toContainText("5.69 GB on disk");
  await page.getByLabel("Compare a/small").check();
  await expect(page.getByTitle("Model", { exact: true })).toHaveText("2 models");
  await picker(page).getByRole("button", { name: "a/large" }).click();
  await expect(page.getByTitle("Model", { exact: true })).toHaveText("large");
});

test("without the list, folders can still be added and run", async ({ page, chatModel, faults }) => {
  await page.route("**/api/models", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await openLink(page, { prompt: ["Once"] });
  await openPicker(page);
  await expect(picker(page)).toContainText("could not be fetched");
  await expect(rows(page)).toHaveText([tinyModel]);
  // The browser logs every reply that is not 200.
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("status of 500")));
  await page.getByLabel("Hub id or folder").fill(chatModel);
  await picker(page).getByRole("button", { name: "Add", exact: true }).click();
  await run(page);
  await expect(page.getByRole("figure")).toHaveCount(2);
  await openPicker(page);
  await expect(picker(page)).not.toContainText("could not be fetched");
});

test("the chat example says that its model would be downloaded, and asks for a chat", async ({ page }) => {
  const id = "HuggingFaceTB/SmolLM2-135M-Instruct";
  await page.route("**/api/models", (route) => route.fulfill({ json: { models: [entry(id, { cached: false })] } }));
  // Left unanswered, so that nothing is downloaded.
  await page.route("**/api/tree", () => undefined);
  await page.goto("/#tree");
  await page.getByRole("button", { name: "How else could a chat model" }).click();
  const runAgain = page.getByRole("button", { name: "Run again" });
  await expect(runAgain).toBeVisible();
  await openPicker(page);
  await expect(rows(page).filter({ hasText: id })).toContainText("5 MB to download");
  await page.keyboard.press("Escape");
  const [request] = await Promise.all([page.waitForRequest("**/api/tree"), runAgain.click()]);
  expect(request.postDataJSON()).toMatchObject({ model: [id], chat: "auto", prefill: "You should get a" });
});
