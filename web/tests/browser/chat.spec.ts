import { expect, type Page } from "@playwright/test";
import { test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { finished, growTree, inspector, openLink, promptField, run, saved } from "./tree-page";

const turns = (page: Page) => page.locator("[data-turn]");
const summary = (page: Page) => page.getByTitle("Change the chat settings");
const prefillField = (page: Page) => page.getByRole("textbox", { name: "Prefill" });

test("a system message and a prefill switch chat on, read as turns, and survive a reload", async ({
  page,
  chatModel,
}) => {
  await openLink(page, { prompt: ["Name a fruit"], model: [chatModel] });
  await expect(summary(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("textbox", { name: "System message" }).fill("Be <b>brief</b>");
  await prefillField(page).fill("One is the");
  await expectAccessible(page);
  await run(page);
  await saved(page);
  await page.reload();
  await finished(page);
  await expect(summary(page)).toHaveText("Chat auto system Be <b>brief</b> prefill One is the", { useInnerText: true });
  await expect(turns(page)).toHaveText(["system Be <b>brief</b>", "user Name a fruit", "assistant One is the"]);
  await expectLegible(page);
  await expectAccessible(page);

  await summary(page).click();
  await prefillField(page).fill("Not yet run");
  await expect(turns(page).last()).toHaveText("assistant One is the");
});

test("with no prefill, the branches are the assistant's turn and continue no word", async ({ page, chatModel }) => {
  await growTree(page, { prompt: ["Name a fruit"], model: [chatModel], chat: "on", beams: 12, length: [1] });
  await expect(turns(page)).toHaveText(["user Name a fruit", "assistant"]);
  // Only a branch that starts with a letter could be taken for the rest of "fruit".
  await expect(page.getByRole("option", { name: /^[a-z]+,/i }).first()).toBeVisible();
  await expect(page.locator("[aria-label=join]")).toHaveCount(0);
  await expect(inspector(page).getByRole("listitem")).toHaveCount(12);
  await expectLegible(page);
});

test("an unused template is switched on with one click", async ({ page, chatModel }) => {
  await growTree(page, { prompt: ["Name a fruit"], model: [chatModel] });
  await expect(turns(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Switch chat on and run" }).click();
  await expect(turns(page)).toHaveCount(2);
  await finished(page);
  await expect(page.getByRole("status")).toHaveCount(0);
  await expect(page).toHaveURL(/chat=auto/);
});

test("a prefill is kept but not sent while chat is off", async ({ page, chatModel }) => {
  await openLink(page, { prompt: ["Name a fruit"], model: [chatModel], chat: "on", prefill: "One" });
  await summary(page).click();
  await page.getByRole("combobox", { name: "Chat" }).selectOption("off");
  await expect(page.getByText("not sent while chat is off")).toBeVisible();
  await run(page);
  await expect(page.locator("figcaption")).toHaveText("<|endoftext|>Name a fruit");
  await page.getByRole("button", { name: "Options" }).click();
  await expect(prefillField(page)).toHaveValue("One");
});

test("the trailing space that is trimmed is the prefill's, not the user's", async ({ page, chatModel }) => {
  await growTree(page, { prompt: ["Name a fruit "], model: [chatModel], chat: "on", prefill: "One is " });
  await page.getByRole("button", { name: "Trim the space" }).click();
  await expect(page).toHaveURL(/prefill=One\+is(&|$)/);
  await finished(page);
  await expect(promptField(page)).toHaveValue("Name a fruit ");
  await expect(page.getByRole("status")).toHaveCount(0);
});

test("beside a chat model, a model with no template shows no turns", async ({ page, chatModel }) => {
  await growTree(page, { prompt: ["Name a fruit"], model: [chatModel, tinyModel], chat: "auto", prefill: "One" });
  await expect(page.locator("figcaption")).toHaveText([
    /user Name a fruit.*assistant One/s,
    "<|endoftext|>Name a fruit gpt2",
  ]);
  await expect(page.getByRole("button", { name: "Switch chat on" })).toHaveCount(0);
  await expectLegible(page);
});
