import { expect, type Page } from "@playwright/test";
import type { AnyDocument, TreeDocument } from "../../src/api/types";
import { tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { startMock } from "./mock-server";
import { arriveAt, button, drop, outputs, recordRuns, runId, runs, test, type Own } from "./own-server";
import { importFiles, openSampleLink, openSamples } from "./samples-page";
import { editor, marks, openText, rows, scored } from "./text-page";
import { finished, forceAtRoot, growTree, inspector, promptField, run, saved, tokens } from "./tree-page";

async function expectReplay(page: Page, own: Own): Promise<AnyDocument> {
  await saved(page);
  expect(await own.command("replay", runId(page))).toContain("the same");
  const reply = await page.request.post("api/history/load", { data: { id: runId(page) } });
  return ((await reply.json()) as { document: AnyDocument }).document;
}

test("a tree outlasts a lost server, and is named, deleted, restored and grown", async ({ page, own }) => {
  const [prompt, name] = ["</script><b>Once</b>", "<img src=x> =1+1"];
  await growTree(page, { prompt: [prompt], length: [3] });
  await saved(page);
  const [address, count] = [page.url(), await tokens(page).count()];
  await own.restart(async () => {
    await button(page, "Words").click();
    await expect(page.getByRole("alert")).toContainText("Not saved The page lost contact");
    await expect(page.getByRole("banner")).toContainText("Not saved");
  });
  await button(page, "Save again").click();
  await saved(page);
  await expect(page.getByRole("alert")).toHaveCount(0);

  const sent = recordRuns(page);
  await arriveAt(page, address);
  await expect(button(page, "Words")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Tokens").click();
  await expect(tokens(page)).toHaveCount(count);
  await expect(promptField(page)).toHaveValue(prompt);
  expect(sent).toEqual([]);
  await forceAtRoot(page, "we swam");
  expect((await expectReplay(page, own)).request).toMatchObject({ edit: [{ action: "force" }] });

  await button(page, "History").click();
  await expect(runs(page)).toHaveText([/^<\/script><b>Once<\/b> 3 beams Tree/]);
  for (const key of ["ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
  await button(page, "Pin").click();
  await expect(button(page, "Pin")).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await button(page, "Delete").click();
  await expect(button(page, "Undo")).toBeFocused();
  expect(await own.command("history")).not.toContain(name);
  await page.keyboard.press("Enter");
  await expect(runs(page).getByRole("link")).toContainText(name);
  await page.getByRole("searchbox").fill("nothing");
  await expect(runs(page)).toHaveCount(0);
  await page.getByRole("searchbox").fill("src=x once");
  await expect(runs(page)).toHaveCount(1);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the first screen is an example, and then the draft, whose typing is one run", async ({ page, own }) => {
  const sent = recordRuns(page);
  await page.goto("/");
  const notice = /^Example, recorded with \S+\s+Run again\s*(548 MB\s+to download\s*)?$/;
  await expect(page.getByRole("status").first()).toContainText(notice);
  await expect(page).toHaveURL(/#example\/[\w-]+$/);
  expect(sent).toEqual([]);

  await openText(page, "one two three");
  await editor(page).press("End");
  const drafted = page.waitForResponse((reply) => /draft\/save$/.test(reply.url()));
  await page.keyboard.insertText(" four 😀");
  await drafted;
  await scored(page);
  const document = await expectReplay(page, own);
  expect(document.conditions[0]?.prompt).toBe("one two three four 😀");

  await own.restart();
  sent.length = 0;
  await arriveAt(page, "/");
  await expect(editor(page)).toHaveText("one two three four 😀");
  await expect(marks(page).first()).toBeVisible();
  await button(page, "History").click();
  await expect(runs(page)).toHaveCount(1);
  expect(sent).toEqual([]);
});

test("samples and an import reopen with their statistics, and can be merged and extended", async ({ page, own }) => {
  const statistics = page.getByRole("region", { name: "Statistics" });
  await openSampleLink(page, {}, 4);
  await run(page);
  await expect(statistics).toHaveAttribute("aria-busy", "false");
  await saved(page);
  const sent = recordRuns(page);
  await arriveAt(page, `/#run/${runId(page)}`);
  await expect(outputs(page)).toHaveCount(4);
  await expect(statistics).toHaveAttribute("aria-busy", "false");
  expect(sent).toEqual([]);
  await button(page, "30 more").click();
  await expect(outputs(page)).toHaveCount(34);
  await expect(statistics).toHaveAttribute("aria-busy", "false");
  await page.getByRole("button", { name: "Split by" }).click();
  await page.getByRole("combobox", { name: "Split by" }).selectOption("token");
  await expect(page).toHaveURL(/split=token/);
  await finished(page);
  expect(await expectReplay(page, own)).toMatchObject({ graph: { split: "token" }, statistics: {} });

  await openSamples(page);
  await importFiles(page, { name: "pets.txt", content: "a cat\na dog" });
  await expect(statistics).toHaveAttribute("aria-busy", "false");
  await expectReplay(page, own);
  await page.reload();
  await expect(outputs(page)).toHaveText([/a cat/, /a dog/]);
});

test("a link keeps the tokens until they are edited, and Back finds the view as it was", async ({ page, own }) => {
  await page.setViewportSize({ width: 1100, height: 520 });
  await growTree(page, { prompt: ["Once", "Twice", "Thrice"], length: [4] });
  await tokens(page).last().click();
  const scrolled = () => page.locator("[data-picture]").evaluate((pane) => pane.scrollTop);
  const [top, facts] = [await scrolled(), await inspector(page).textContent()];
  expect(top).toBeGreaterThan(0);
  await inspector(page)
    .getByRole("button", { name: /Answers/ })
    .first()
    .click();
  await expect(page.getByText(/Prompt of \d+ exact tokens/)).toBeVisible();
  expect((await expectReplay(page, own)).request).toMatchObject({ prompt: [], prompt_token_ids: [expect.any(Array)] });
  await promptField(page).press("x");
  await expect(page.getByText("now read as ordinary text")).toBeVisible();

  const sent = recordRuns(page);
  await page.goBack();
  await expect(inspector(page)).toHaveText(facts ?? "");
  await expect.poll(scrolled).toBe(top);
  expect(sent).toEqual([]);
});

test("a reopened run says whether it comes out the same @main", async ({ page, own }) => {
  const tree = await own.command("tree", "The <X>", "--vary=X=a", "--vary=X=b", "-m", tinyModel, "-n3", "--json");
  await page.goto("/#answers");
  await drop(page, "tree.json", tree);
  await button(page, "Run again").click();
  await expect(page.getByText("Every token and number is equal.")).toBeVisible();

  const changed = JSON.parse(tree) as TreeDocument;
  Object.assign(changed.conditions[1]?.nodes[1] ?? {}, { logprob: -50.5 });
  await drop(page, "changed.json", JSON.stringify(changed));
  await button(page, "Run again").click();
  await expect(page.getByText("Not the same as before").locator("..")).toContainText("before “b” came out differently");
});

test("a dropped document opens, and its unregistered server waits for leave", async ({ page, own }) => {
  const texts = await own.command("score", "one two", "three four", "-m", tinyModel, "--json");
  const mock = await startMock("vllm");
  try {
    const tree = await own.command("tree", "The", "-m", `${mock.url}#table`, "-n", "1", "--json");
    const sent = recordRuns(page);
    await page.goto("/#answers");
    await drop(page, "texts.json", texts);
    await expect(rows(page)).toHaveCount(2);
    await rows(page).last().click();
    await expect(editor(page)).toHaveText("three four");

    await drop(page, "tree.json", tree);
    await saved(page);
    await button(page, "Run again").click();
    await expect(page.getByRole("dialog", { name: "Contact this server?" })).toContainText(mock.url);
    await button(page, "Cancel").click();
    await finished(page);
    expect(sent).toEqual([]);
    await button(page, "Run").click();
    await button(page, "Contact it").click();
    await expect(tokens(page).first()).toBeVisible();
  } finally {
    mock.stop();
  }
});
