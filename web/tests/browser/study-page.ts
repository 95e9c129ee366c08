import type { Locator, Page } from "@playwright/test";
import type { TextFile } from "./samples-page";
import { finished, inspector } from "./tree-page";

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const picture = (page: Page) => page.locator("[data-picture]");
export const finding = (page: Page) => picture(page).getByRole("heading", { level: 2 });
export const items = (page: Page) => inspector(page).getByRole("list", { name: "Items" }).getByRole("listitem");
export const marks = (page: Page, title: string | RegExp) =>
  picture(page).getByRole("group", { name: title }).getByRole("button");
export const tableRows = (page: Page, title: string) => page.getByRole("table", { name: title }).locator("tbody tr");

/** Presses a button that asks for a file, and gives it a path, or a name with its content. */
export async function giveFile(opener: Locator, file: string | TextFile): Promise<void> {
  const chooser = opener.page().waitForEvent("filechooser");
  await opener.click();
  const given = typeof file === "string" ? file : { name: file.name, mimeType: "", buffer: Buffer.from(file.content) };
  await (await chooser).setFiles(given);
}

/** Opens a popover, lets `edit` change its fields, and applies them. */
export async function apply(page: Page, name: string, edit: (menu: Locator) => Promise<unknown>): Promise<void> {
  await page.getByTitle(name, { exact: true }).click();
  const menu = page.getByRole("dialog", { name, exact: true });
  await edit(menu);
  await menu.getByRole("button", { name: "Apply" }).click();
  await finished(page);
}

export const tick = (menu: Locator, group: string, column: string) =>
  menu.getByRole("group", { name: group, exact: true }).getByLabel(column, { exact: true }).check();

export async function openValueTable(page: Page, file: string | TextFile): Promise<void> {
  await page.getByTitle("Compare", { exact: true }).click();
  await page.getByRole("button", { name: /^A table of values/ }).click();
  await giveFile(button(page, "Open a file").filter({ visible: true }), file);
  await page.getByTitle("Table of values").getByText("from a table").waitFor();
  await page.keyboard.press("Escape");
}

/** A log of lm-evaluation-harness, in which the questions that `isRight` names were answered rightly. */
export function harnessLog(name: string, count: number, isRight: (question: number) => boolean): TextFile {
  const lines = Array.from({ length: count }, (_, question) => {
    const [target, right] = [question + 7, isRight(question)];
    return JSON.stringify({
      doc_id: question,
      target: String(target),
      arguments: { gen_args_0: { arg_0: `What is ${question} plus 7?`, arg_1: {} } },
      resps: [[`It is ${right ? target : target + 1}.`]],
      filter: "none",
      exact_match: Number(right),
    });
  });
  return { name, content: lines.join("\n") };
}
