import { expect, type Locator, type Page } from "@playwright/test";
import { test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { growTree, inspector, promptField, run, tokens } from "./tree-page";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const openPromptTokens = (page: Page) => page.getByRole("button", { name: "Prompt tokens", exact: true }).click();

async function copied(prompt: Locator, label: string): Promise<string> {
  const button = prompt.getByRole("button", { name: label });
  await button.click();
  await expect(button).toContainText("Copied");
  return prompt.page().evaluate(() => navigator.clipboard.readText());
}

test("a chat's tokens are those that the server used, beside the picture", async ({ page, chatModel, request }) => {
  const search = { prompt: ["Hi there"], model: [chatModel], chat: "on" as const, prefill: "Well", length: [2] };
  const reply = await request.post("api/tree", { data: search });
  const [{ prompt_token_ids: ids }] = ((await reply.json()) as { conditions: [{ prompt_token_ids: number[] }] })
    .conditions;
  await growTree(page, search);
  await openPromptTokens(page);

  const prompt = inspector(page).getByRole("group");
  await expect(prompt.getByRole("listitem")).toHaveCount(ids.length);
  await expect(prompt.getByRole("list")).toHaveCount(3);
  await expect(prompt.getByRole("img", { name: "newline" })).toHaveCount(2);
  await expect(prompt.getByRole("img", { name: "space" })).toHaveCount(2);
  await expect(prompt.getByTitle("special token")).toHaveText("<|endoftext|>");
  await page.getByLabel("Show ids").check();
  await expect(prompt.getByRole("listitem").locator(".help")).toHaveText(ids.map(String));
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  expect(await copied(prompt, "Copy text")).toBe("user: Hi there<|endoftext|>\nassistant:\nWell");
  expect(JSON.parse(await copied(prompt, "Copy ids"))).toEqual(ids);

  await expectLegible(page);
  const [picture, panel] = [await page.locator("[data-picture]").boundingBox(), await prompt.boundingBox()];
  expect(panel?.x).toBeGreaterThanOrEqual((picture?.x ?? NaN) + (picture?.width ?? NaN));
});

test("every plain prompt has its tokens, which stay open until Escape", async ({ page }) => {
  await growTree(page, { prompt: ["Tea 🫖", "<b>x</b>"], model: [tinyModel], start: "auto" });
  await openPromptTokens(page);
  const prompts = inspector(page)
    .getByRole("group")
    .filter({ has: page.getByRole("button", { name: "Copy text" }) });
  expect(await copied(prompts.first(), "Copy text")).toBe("<|endoftext|>Tea 🫖");
  expect(await copied(prompts.last(), "Copy text")).toBe("<|endoftext|><b>x</b>");
  await expect(prompts.first()).toContainText("F0");

  await promptField(page).fill("Coffee");
  await run(page);
  await expect(prompts.first()).toHaveAccessibleName("Coffee");
  await tokens(page).first().locator("span").click();
  await expect(prompts).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(prompts).toHaveCount(2);
  await page.keyboard.press("Escape");
  await expect(inspector(page).getByRole("heading", { name: "Final beams" })).toBeVisible();
});
