import type { Page } from "@playwright/test";
import { defaultTreeRequest } from "../../src/tree/request";
import type { TreeRequest } from "../../src/api/types";
import { toTreeFragment } from "../../src/tree/address";
import { expect } from "./expect";
import { tinyModel } from "./fixtures";
import { whollyDrawn } from "./measure-page";

export const promptField = (page: Page) => page.getByRole("textbox", { name: "Prompt", exact: true });
export const tokens = (page: Page) => page.getByRole("listbox").getByRole("option");
export const inspector = (page: Page) => page.getByRole("region", { name: "Inspector" });
export const runButton = (page: Page) => page.getByRole("button", { name: "Run", exact: true });

/** Fills in the form by way of a link. The model is the tiny one unless another is given. */
export async function openLink(page: Page, request: Partial<TreeRequest>): Promise<void> {
  await page.goto(toTreeFragment({ ...defaultTreeRequest(), model: [tinyModel], length: [8], ...request }));
  await expect(page.getByRole("button", { name: "Run this link" })).toBeVisible();
}

export async function finished(page: Page): Promise<void> {
  await expect(page.locator("header[aria-busy=true]")).toHaveCount(0);
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  await whollyDrawn(page);
}

export async function saved(page: Page): Promise<void> {
  await finished(page);
  await expect(page.getByRole("banner").getByText("Saved", { exact: true })).toBeVisible();
}

/** The browser's history is written after a short pause. */
export async function reloadOnceKept(page: Page, text: string): Promise<void> {
  await page.waitForFunction((text) => JSON.stringify(history.state).includes(text), text);
  await page.reload();
}

export async function run(page: Page): Promise<void> {
  await runButton(page).click();
  await finished(page);
}

export async function growTree(page: Page, request: Partial<TreeRequest>): Promise<void> {
  await openLink(page, request);
  await run(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

export async function showEverything(page: Page): Promise<void> {
  await page.getByRole("slider", { name: "Detail" }).press("End");
  await expect(page.locator("footer")).toContainText("Showing all");
  await whollyDrawn(page);
}

export const legend = (page: Page) => page.getByRole("list", { name: "Legend" });

/** The drawn words of a tree's top line, over all its bands. */
export async function winner(page: Page, condition = 0): Promise<string> {
  const lines = page.getByRole("figure").nth(condition).locator("[data-run=best] .words");
  return (await lines.allTextContents()).join(" ").trim();
}

export async function chooseList(page: Page, name: string): Promise<void> {
  await page.getByTitle("Word lists").click();
  await page.getByRole("checkbox", { name: new RegExp(`^${name} `) }).check();
  await page.keyboard.press("Escape");
  await finished(page);
}

export async function toggleColour(page: Page, name: "Keywords" | "Sentiment"): Promise<void> {
  await page.getByTitle("Colour by meaning or sentiment").click();
  await page.getByRole("checkbox", { name }).click();
  await page.keyboard.press("Escape");
}

export async function typeList(page: Page, entries: string): Promise<void> {
  await page.getByTitle("Word lists").click();
  await page.getByRole("button", { name: "Type a list" }).click();
  await page.getByRole("textbox", { name: "Entries" }).fill(entries);
  await page.getByRole("button", { name: "Use this list" }).click();
  await page.keyboard.press("Escape");
  await finished(page);
}

/** Forces `words` straight after a tree's prompt, and grows nothing from them. */
export async function forceAtRoot(page: Page, words: string, condition = 0): Promise<void> {
  await page.getByTitle("Explore from the end of the prompt").nth(condition).click();
  await page.getByRole("spinbutton", { name: "new tokens" }).fill("0");
  await page.getByRole("textbox", { name: "Next words" }).fill(words);
  await page.keyboard.press("Enter");
  await finished(page);
}

export async function showOnly(page: Page, kept: "branches" | "matches"): Promise<void> {
  await page.getByRole("combobox", { name: "Show" }).selectOption(kept);
}
