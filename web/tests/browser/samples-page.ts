import type { Page } from "@playwright/test";
import { defaultGraphOptions, defaultRow, defaultSampleForm, type PromptRow } from "../../src/samples/request";
import { toSamplesFragment } from "../../src/samples/address";
import { expect } from "./expect";
import { tinyModel } from "./fixtures";
import { finished } from "./tree-page";

export const outputs = (page: Page) => page.getByRole("list", { name: "Outputs", exact: true }).getByRole("listitem");
export const texts = (page: Page) => outputs(page).locator(".text");

export interface TextFile {
  name: string;
  content: string | Buffer;
}

/** Opens the tab with the tiny model in the form, and with exact merging, which needs no embedder. */
export async function openSampleLink(page: Page, row: Partial<PromptRow> = {}, count = 8): Promise<void> {
  const rows = [{ ...defaultRow(), prompt: "Once upon a time", model: [tinyModel], length: 6, ...row }];
  await page.goto(
    toSamplesFragment({ ...defaultSampleForm(), rows, count }, { ...defaultGraphOptions(), merge: "exact" }),
  );
  await expect(page.getByRole("button", { name: "Run this link" })).toBeVisible();
}

/** With `exact`, no embedder is needed. */
export async function openSamples(page: Page, merge: "exact" | "similar" = "exact"): Promise<void> {
  if (merge === "exact") await openSampleLink(page);
  else await page.goto("/#samples");
}

/** Each file is a path, or a name with its content. */
export async function chooseFiles(page: Page, ...files: string[] | TextFile[]): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open…" }).click();
  const chosen = files.map((file) =>
    typeof file === "string" ? file : { name: file.name, mimeType: "text/plain", buffer: Buffer.from(file.content) },
  );
  await (await chooser).setFiles(chosen as string[]);
}

export async function importFiles(page: Page, ...files: string[] | TextFile[]): Promise<void> {
  await chooseFiles(page, ...files);
  await finished(page);
}

/** Answers the question that a file with many conditions raises. Each text is part of one label. */
export async function pickConditions(page: Page, ...labels: (string | RegExp)[]): Promise<void> {
  for (const name of labels) await page.getByRole("checkbox", { name }).first().check();
  await page.getByRole("button", { name: /^Draw \d/ }).click();
  await finished(page);
}
