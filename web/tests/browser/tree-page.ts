import { expect, type Page } from "@playwright/test";
import { defaultRequest } from "../../src/api/tree-request";
import type { TreeRequest } from "../../src/api/types";
import { toFragment } from "../../src/app/fragment";
import { tinyModel } from "./fixtures";

export const promptField = (page: Page) => page.getByRole("textbox", { name: "Prompt", exact: true });
export const tokens = (page: Page) => page.getByRole("listbox").getByRole("option");
export const inspector = (page: Page) => page.getByRole("region", { name: "Inspector" });
export const runButton = (page: Page) => page.getByRole("button", { name: "Run", exact: true });

/** Fills in the form by way of a link. The model is the tiny one unless another is given. */
export async function openLink(page: Page, request: Partial<TreeRequest>): Promise<void> {
  await page.goto(toFragment({ ...defaultRequest(), model: [tinyModel], length: [8], ...request }));
  await expect(page.getByRole("button", { name: "Run this link" })).toBeVisible();
}

export async function finished(page: Page): Promise<void> {
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false");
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
}
