import { expect, type Page } from "@playwright/test";
import { toAnswersFragment } from "../../src/answers/address";
import { defaultAnswersRequest } from "../../src/answers/request";
import type { AnswersRequest } from "../../src/api/types";
import { expectFaithfulSvg } from "./export-page";
import { inRepository, test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { editor, marks, openText, scored } from "./text-page";
import { finished, inspector, promptField, run } from "./tree-page";

const maskedModel = inRepository("tests/models/roberta-masked");
const rows = (page: Page) => page.getByRole("listbox", { name: "Answers" }).getByRole("option");
const words = (page: Page) => page.getByRole("listbox", { name: "Words of the prompt" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const term = (page: Page, name: string) => inspector(page).getByRole("group", { name, exact: true });

async function ask(page: Page, request: Partial<AnswersRequest>) {
  const usual = { ...defaultAnswersRequest(), model: [tinyModel], masked_model: maskedModel };
  await page.goto(toAnswersFragment({ ...usual, ...request }));
  await run(page);
}

test("a chat is ranked by its whole reply, and a text with the answer opens in Text", async ({ page, chatModel }) => {
  await ask(page, { prompt: ["Who?"], answer: ["hen", "ferry"], model: [chatModel], chat: "on" });
  await expect(button(page, "Within")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText(/hardly ever opens.*400 sampled texts/s);
  await expect(rows(page).locator(".interval")).toHaveCount(2);
  await rows(page).first().click();
  await expect(term(page, "Within 32 tokens")).toHaveText(/\d.* to \d/s);
  await expectLegible(page);
  await expectAccessible(page);
  await expectFaithfulSvg(page);
  await page.keyboard.press("Escape");
  await term(page, "Likeliest texts").getByRole("button", { name: "Text" }).first().click();
  await scored(page);
  await expect(editor(page)).toContainText(/hen|ferry/i);
});

test("an estimate is drawn while it grows, and a stop keeps it", async ({ page }) => {
  const request = { prompt: ["She"], answer: ["the", "a"], model: [tinyModel], within: 80, paths: 100_000 };
  await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), ...request }));
  await button(page, "Run this link").click();
  await expect(rows(page).locator(".interval")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await finished(page);
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText(/Summed along\s+\d{1,2},?\d+ sampled texts/);
  await expect(button(page, "Continue")).toBeVisible();
});

test("a blank is no placeholder, and a masked model lists words for it", async ({ page }) => {
  await ask(page, { prompt: ["She saw <BLANK> today."], model: [maskedModel] });
  expect(await rows(page).count()).toBeGreaterThan(1);
  await expect(page.getByRole("button", { name: /BLANK/ })).toHaveCount(0);
  await expect(button(page, "PMI")).toHaveCount(0);
  await rows(page).first().click();
  await expectAccessible(page);
  const word = await inspector(page).getByRole("heading", { level: 2 }).innerText();
  await inspector(page).getByRole("button", { name: "Text" }).click();
  await scored(page);
  await expect(editor(page)).toHaveText(new RegExp(`^She saw ${word} today\\.$`, "i"));
});

test("a word of a system message is explained, and compared with its replacement", async ({ page, chatModel }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const chat = { model: [chatModel], chat: "on" as const, system: "Be 🐔 kind", prefill: "It" };
  await ask(page, { ...chat, prompt: ["Who came?"], answer: ["the", "a"] });
  await button(page, "Why?").click();
  await finished(page);
  await expect(words(page).getByRole("option")).toHaveText(["Be", "kind", "Who", "came", "It"]);
  await words(page).press("ArrowRight");
  await words(page).press("ArrowRight");
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("kind");
  await expectAccessible(page);
  expect((await expectFaithfulSvg(page)).words).toContain("Favoursit");
  await page.keyboard.press("Escape");
  const replacement = await term(page, "Most changed by").locator(".value").innerText();
  await button(page, "Compare the two prompts").click();
  await finished(page);
  await expect(page.getByRole("list", { name: "Legend" })).toHaveText(new RegExp(`kind.*${replacement}`, "s"));
  await page.goBack();
  await expect(words(page)).toBeVisible();
});

test("a token in Text asks why, and leaving a word out can be compared", async ({ page }) => {
  await page.route(/api\/answers$/, (route) =>
    route.continue({ postData: { ...(route.request().postDataJSON() as object), masked_model: "" } }),
  );
  await openText(page, " ran is it", { context: "The cat" });
  await marks(page)
    .filter({ hasText: /^ ?is$/ })
    .click();
  await button(page, "Why?").click();
  await finished(page);
  await expect(page.getByRole("region", { name: "Why" }).getByRole("heading")).toHaveText(/Why “is”/);
  await expect(words(page).getByRole("option")).toHaveText(["The", "cat", "ran"]);
  await words(page).getByRole("option", { name: "cat" }).click();
  await button(page, "Compare the two prompts").click();
  await finished(page);
  await expect(promptField(page)).toHaveValue(/The<WORD> ran$/);
  await expect(rows(page)).toHaveText([/is.*×/s]);
});
