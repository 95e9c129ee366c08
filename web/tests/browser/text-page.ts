import type { Page } from "@playwright/test";
import { defaultScoreOptions, type ScoreOptions } from "../../src/text/request";
import { toTextFragment, type TextForm } from "../../src/text/address";
import { expect } from "./expect";
import { tinyModel } from "./fixtures";
import { finished } from "./tree-page";

export const editor = (page: Page) => page.getByRole("textbox", { name: "Text", exact: true });
export const marks = (page: Page) => editor(page).locator(".mark");
export const rows = (page: Page) => page.getByRole("listbox", { name: "Rows" }).getByRole("option");

export async function scored(page: Page): Promise<void> {
  await expect(page.getByText(/^(Pseudo-p|P)erplexity/).first()).toBeVisible();
  await finished(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** Unless told otherwise, with the tiny model and a threshold so low that every token is marked. */
export async function openText(
  page: Page,
  text: string,
  options: Partial<ScoreOptions> = {},
  form: Partial<TextForm> = {},
): Promise<void> {
  const settings = { ...defaultScoreOptions(), model: [tinyModel], ...options };
  await page.goto(
    toTextFragment({ text, measure: "surprisal", threshold: 0.001, continuous: false, options: settings, ...form }),
  );
  await page.getByRole("button", { name: "Load and score" }).click();
  if (text) await scored(page);
}

export function recordScoreRequests(page: Page): { omit_before: number }[] {
  const requests: { omit_before: number }[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("api/score")) requests.push(request.postDataJSON() as { omit_before: number });
  });
  return requests;
}

export function chooseFile(page: Page, buffer: Buffer): Promise<void> {
  return page.locator("header input[type=file]").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer });
}
