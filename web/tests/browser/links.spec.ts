import { expect, type Locator, type Page } from "@playwright/test";
import type { AnswersDocument, SampleDocument, ScoreDocument, TreeDocument } from "../../src/api/types";
import { probabilityText } from "../../src/parts/layout/numbers";
import { test } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { editor, marks, openText, scored } from "./text-page";
import { finished, growTree, inspector, tokens } from "./tree-page";

interface Replies {
  score?: ScoreDocument;
  tree?: TreeDocument;
  sample?: SampleDocument;
  answers?: AnswersDocument;
  count: number;
}

/** Keeps each operation's last document. Outputs are made one token long and merged without an embedder. */
async function recordReplies(page: Page): Promise<Replies> {
  const replies: Replies = { count: 0 };
  await page.route(/api\/(score|tree|sample|graph|answers)$/, async (route) => {
    const operation = route.request().url().replace(/.*\//, "");
    const request = route.request().postDataJSON() as { condition?: object[]; suggest_at?: number[] };
    if (request.suggest_at?.length) return route.continue();
    if (operation === "graph") return route.continue({ postData: { ...request, merge: "exact" } });
    const condition = request.condition?.map((each) => ({ ...each, length: 1 }));
    const changes = operation === "sample" ? { merge: "exact", length: 1, condition } : {};
    const response = await route.fetch({ postData: { ...request, ...changes } });
    const last = JSON.parse((await response.text()).trim().split("\n").at(-1) ?? "") as { document: unknown };
    Object.assign(replies, { [operation]: last.document, count: replies.count + 1 });
    await route.fulfill({ response });
  });
  return replies;
}

const heading = (page: Page) => inspector(page).getByRole("heading", { level: 2 }).first();
const figure = (page: Page) => inspector(page).locator("dt:text-is('probability') + dd");
const link = (page: Page, group: string, view: string) =>
  inspector(page).getByRole("group", { name: group, exact: true }).getByRole("button", { name: view });

async function expectView(page: Page, view: string) {
  await expect(page.getByRole("link", { name: view, exact: true })).toHaveAttribute("aria-current", "page");
  await finished(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

async function follow(page: Page, group: string, view: string) {
  await link(page, group, view).press("Enter");
  await expectView(page, view);
  await expect(page.locator("main:focus-within")).toHaveCount(1);
}

/** Takes a token that Text has scored after `context` through the other views and back. */
async function tour(page: Page, replies: Replies, text: string, context: number[] | null | undefined) {
  const token = replies.score?.conditions[0]?.tokens.find((token) => token.text === text);
  const { token_id, logprob } = token ?? {};
  const word = new RegExp(`^(space |\\W)?${text.trim()}\\b`);
  const shown = probabilityText(logprob ?? NaN);
  const left: { view: string; selected: Locator; text: string }[] = [];
  const remember = async (view: string, selected: Locator) =>
    left.unshift({ view, selected, text: await selected.innerText() });

  await expect(heading(page)).toHaveText(word);
  await expect(figure(page)).toHaveText(shown);
  await remember("Text", editor(page));

  await follow(page, "In its place", "Tree");
  await tokens(page)
    .and(page.getByRole("option", { name: word }))
    .first()
    .click();
  const tree = replies.tree?.conditions[0];
  expect(tree?.prompt_token_ids).toEqual(context);
  expect(tree?.nodes.find((node) => node.depth === 1 && node.token_id === token_id)?.logprob).toBe(logprob);
  await expect(figure(page)).toHaveText(shown);
  await remember("Tree", inspector(page));

  await follow(page, "In its place", "Samples");
  await page.getByRole("listbox", { name: "Word graph" }).getByRole("option", { name: word }).first().click();
  const samples = replies.sample?.conditions[0];
  expect(samples?.prompt_token_ids).toEqual(context);
  expect(samples?.outputs.find((output) => output.token_ids?.[0] === token_id)?.token_logprobs).toEqual([logprob]);
  // A wording's figure is a mean over its outputs, which may also write it without the space.
  const alike = samples?.outputs.filter((output) => output.text.trim() === text.trim()) ?? [];
  const mean = alike.reduce((sum, output) => sum + Math.exp(output.logprob ?? NaN), 0) / alike.length;
  const wordings = inspector(page).getByRole("table", { name: "Wordings" });
  await expect(wordings).toContainText(probabilityText(Math.log(mean)));
  await remember("Samples", wordings);

  await follow(page, "In its place", "Answers");
  await page.getByRole("listbox", { name: "Answers" }).getByRole("option", { name: word }).first().click();
  const answers = replies.answers?.conditions[0];
  expect(answers?.prompt_token_ids).toEqual(context);
  const form = answers?.answers.flatMap(({ forms }) => forms).find((form) => form.text === text);
  expect(form).toMatchObject({ token_ids: [token_id], tokens_logprob: logprob });
  await expect(inspector(page).getByTitle(`Ids ${token_id}`, { exact: true })).toHaveText(`1 token ${shown}`);
  await expectAccessible(page);

  const { count } = replies;
  for (const { view, selected, text } of left) {
    await page.goBack();
    await expectView(page, view);
    await expect(selected).toHaveText(text, { useInnerText: true });
  }
  await expect(heading(page)).toHaveText(word);
  await expect(figure(page)).toHaveText(shown);
  expect(replies.count).toBe(count);
}

test("a token has one probability from Text to Tree to Samples to Answers, and Back retraces the way", async ({
  page,
}) => {
  const replies = await recordReplies(page);
  await openText(page, " ran is it", { context: "The cat" });
  await marks(page)
    .filter({ hasText: /^ ?is$/ })
    .click();
  await expectAccessible(page);
  const { prompt_token_ids, prompt_tokens = [], tokens = [] } = replies.score?.conditions[0] ?? {};
  const place = prompt_tokens.length + tokens.findIndex(({ text }) => text === " is");
  await tour(page, replies, " is", prompt_token_ids?.slice(0, place));
});

test("the same holds in a chat's reply, which opens in Text under its template", async ({ page, chatModel }) => {
  const replies = await recordReplies(page);
  await growTree(page, { prompt: ["Name a fruit"], model: [chatModel], chat: "on", prefill: "Yes", length: [4] });
  const chat = replies.tree?.conditions[0];
  await tokens(page).first().click();
  await follow(page, "Open in", "Text");
  await scored(page);
  const logprobs = replies.score?.conditions[0]?.tokens.map(({ logprob }) => logprob);
  const branch = chat?.nodes.filter(({ depth, branch_rank }) => depth > 0 && branch_rank === 0);
  expect(logprobs).toEqual(branch?.map(({ logprob }) => logprob));
  await editor(page).press("Home");
  await tour(page, replies, " is", chat?.prompt_token_ids);
});

test("a token far into a long text is passed on with the window that scored it", async ({ page }) => {
  const replies = await recordReplies(page);
  await openText(page, `${"the cat is on it and ".repeat(6)}Z`, { window: 16, stride: 5 });
  await marks(page).filter({ hasText: "Z" }).click();
  await follow(page, "In its place", "Tree");
  await expect(tokens(page).first()).toBeVisible();
  const top = replies.score?.conditions[0]?.tokens.at(-1)?.top ?? [];
  expect(replies.tree?.conditions[0]?.nodes[1]?.top.slice(0, 5)).toEqual(top);
});

test("a link from a token near the end of the context is shortened to fit", async ({ page }) => {
  await page.route("**/api/sample", (route) =>
    route.continue({ postData: { ...(route.request().postDataJSON() as object), merge: "exact" } }),
  );
  await openText(page, `${"q".repeat(90)}Z`);
  await marks(page).filter({ hasText: "Z" }).click();
  for (const view of ["Tree", "Samples"]) {
    // The tiny model reads 96 tokens, of which the start token and the letters take 91.
    const shortened = page.waitForResponse((reply) => /"length":\[?5\b/.test(reply.request().postData() ?? ""));
    await link(page, "In its place", view).press("Enter");
    await shortened;
    await expectView(page, view);
    await page.goBack();
  }
});
