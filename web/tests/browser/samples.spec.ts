import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import type { GraphRequest, SampleRequest } from "../../src/api/types";
import { expectFaithfulSvg } from "./export-page";
import { expectOneRefusal, test, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { chooseFiles, importFiles, openSampleLink, openSamples, outputs, pickConditions, texts } from "./samples-page";
import { finished, inspector, promptField, run, runButton, saved } from "./tree-page";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const tally = (page: Page) => page.getByRole("heading", { name: /\d outputs?$/ });
const search = (page: Page) => page.getByRole("searchbox", { name: "Search the outputs" });
const node = (page: Page, name: RegExp) =>
  page.getByRole("listbox", { name: "Word graph" }).getByRole("option", { name });

function requestsTo<Request>(page: Page, operation: string): Request[] {
  const requests: Request[] = [];
  page.on(
    "request",
    (sent) => sent.url().endsWith(`api/${operation}`) && requests.push(sent.postDataJSON() as Request),
  );
  return requests;
}

const pets = {
  name: "pets.json",
  content: JSON.stringify({
    cats: ["The cat sat down.", "The cat sat down.", "The Cat ran\naway.", ""],
    dogs: ["The dog sat down.", "<img src=x><b>dog</b>", "الكلب جلس"],
  }),
};

test("30 more, a reload and Back keep the outputs, and Run draws new ones @main", async ({ page }) => {
  const requests = requestsTo<SampleRequest>(page, "sample");
  await openSampleLink(page);
  expect(requests).toEqual([]);
  await run(page);
  await expect(outputs(page)).toHaveCount(8);
  const first = await texts(page).allTextContents();
  await expectAccessible(page);

  await button(page, "30 more").click();
  await expect(outputs(page)).toHaveCount(38);
  const more = await texts(page).allTextContents();
  expect(more.slice(0, 8)).toEqual(first);
  await expect(outputs(page).filter({ hasText: "cut off" }).first()).toContainText(/p \d/);
  await page.goBack();
  await expect(outputs(page)).toHaveCount(8);
  expect(requests).toHaveLength(2);
  await page.goForward();
  await saved(page);
  await page.reload();
  await expect(outputs(page)).toHaveCount(38);
  expect(await texts(page).allTextContents()).toEqual(more);

  await run(page);
  expect(await texts(page).allTextContents()).not.toEqual(more);
});

test("an added prompt has its own model and settings, and leaves the first one's outputs", async ({
  page,
  chatModel,
}) => {
  const requests = requestsTo<SampleRequest>(page, "sample");
  await openSampleLink(page);
  await run(page);
  const first = await texts(page).allTextContents();
  await button(page, "+ Compare").click();
  await button(page, "Another model").click();
  const second = page.getByRole("group", { name: "Request 2" });
  await second.getByLabel("Hub id or folder").fill(chatModel);
  await page.keyboard.press("Enter");
  await second.getByLabel("Temperature").fill("0.5");
  await second.getByRole("button", { name: "Options" }).click();
  await second.getByLabel("Top-p").fill("0.9");
  await second.getByLabel("System message").fill("Be brief.");
  await second.getByRole("button", { name: "Add a stop string" }).click();
  await page.keyboard.press("Enter");
  await expectAccessible(page);
  await page.keyboard.press("Control+Enter");
  await expect(outputs(page)).toHaveCount(16);
  expect(requests[1]?.condition).toMatchObject([
    { model: [tinyModel], temperature: [1], top_p: 1, stop: [], system: "" },
    { model: [chatModel], temperature: [0.5], top_p: 0.9, stop: ["\n"], system: "Be brief." },
  ]);
  expect((await texts(page).allTextContents()).filter((_, index) => index % 2 === 0)).toEqual(first);
  await button(page, "Prompt tokens").click();
  await expect(inspector(page).getByRole("group").nth(1)).toContainText("<|endoftext|>");
});

test("outputs stream in, Stop keeps them, and a chat model is offered", async ({ page, gpt2 }) => {
  await openSampleLink(page, { model: [gpt2], length: 900, temperature: 0 }, 2);
  await runButton(page).click();
  await expect(page.getByRole("region", { name: "Outputs so far" }).getByRole("listitem").first()).toHaveText(
    /\w+.* \w+/,
  );
  await page.keyboard.press("Escape");
  await finished(page);
  await expect(outputs(page).first()).toContainText(/\w+ .*unfinished/s);
  await expect(page.getByText("gpt2 is a base model")).toBeVisible();
  await expect(button(page, /Ask SmolLM2-135M-Instruct \d+ MB/)).toBeVisible();

  const warning = page.getByRole("status").filter({ hasText: "The run was stopped" });
  await expect(warning).toContainText("Only equal words");
  await expect(page.getByRole("slider", { name: "Merge similar" })).toHaveValue("0");
  await expect(page.locator("[data-picture] [data-terminal=cutOff]").first()).toBeAttached();
  await expect(page.locator("[data-picture] [data-terminal=end]")).toHaveCount(0);
  await button(page, "Split by").click();
  await page.getByRole("combobox", { name: "Split by" }).selectOption("phrase");
  await expect(warning.getByRole("paragraph")).toHaveText([/missing or unfinished\.\s*$/]);
});

test("an error keeps the input", async ({ page }) => {
  await openSampleLink(page, { chat: "on" });
  await run(page);
  await expect(page.getByRole("alert")).toContainText("no chat template");
  await expect(promptField(page)).toHaveValue("Once upon a time");
});

test("the graph's options sample nothing, and only the last of quick changes is sent", async ({ page }) => {
  const samplings = requestsTo<SampleRequest>(page, "sample");
  const graphs = requestsTo<GraphRequest>(page, "graph");
  await openSampleLink(page);
  await run(page);
  const before = await outputs(page).allTextContents();
  await button(page, "Split by").click();
  const embedder = join(tinyModel, "../bert-embedding-mean");
  await page.getByLabel("Embedder").fill(embedder);
  await page.getByRole("combobox", { name: "Split by" }).selectOption("token");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await finished(page);
  graphs.length = 0;
  await page.getByRole("slider", { name: "Merge similar" }).evaluate((slider: HTMLInputElement) => {
    for (slider.valueAsNumber of [2, 4, 6]) slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(page).toHaveURL(/split=token&merge=0\.7&/);
  expect(graphs.filter((request) => request.no_statistics)).toMatchObject([{ merge: 0.7, split: "token", embedder }]);
  expect(samplings).toHaveLength(1);
  expect(await outputs(page).allTextContents()).toEqual(before);
});

test("the list shows outputs as they are, and searches and groups them @main", async ({ page }) => {
  await openSamples(page);
  await importFiles(page, pets);
  await expect(texts(page).nth(3)).toHaveText("<img src=x><b>dog</b>");
  await expect(page.locator("img")).toHaveCount(0);
  await expect(texts(page).nth(4).getByRole("img", { name: "newline" })).toBeVisible();
  await expect(texts(page).nth(5)).toHaveCSS("direction", "rtl");
  await expect(texts(page).nth(6)).toHaveText("empty");

  await search(page).fill("CAT");
  await expect(outputs(page).locator("mark")).toHaveText(["cat", "cat", "Cat"]);
  await expect(page.getByRole("list", { name: "Outputs with this text" })).toHaveText(/cats\s+3 of 4\s*dogs\s+0 of 3/);
  await page.getByLabel("Group identical").check();
  await expect(outputs(page)).toHaveText([/sat down.*2 times, 50\.0%/s, /ran/]);
  await expectAccessible(page);
  await search(page).press("Escape");
  await expect(tally(page)).toHaveText("7 outputs");
});

test("another graph of the same outputs keeps one's place in their list", async ({ page }) => {
  await openSamples(page);
  const lines = Array.from({ length: 35 }, (_, index) => JSON.stringify({ output: `The cat sat, ${index} times.` }));
  await importFiles(page, { name: "cats.jsonl", content: lines.join("\n") });
  await expect(outputs(page)).toHaveCount(35);
  await outputs(page).last().scrollIntoViewIfNeeded();
  await button(page, "Split by").click();
  await page.getByRole("combobox", { name: "Split by" }).selectOption("phrase");
  await expect(node(page, /^The cat sat,/)).toBeVisible();
  await finished(page);
  await expect(outputs(page).last()).toBeInViewport();
});

test("a selected node brings its outputs first, until the graph changes @main", async ({ page }) => {
  await openSamples(page);
  await importFiles(page, pets);
  await node(page, /^cat/).click();
  await expect(tally(page)).toHaveText("3 of 7 outputs");
  await expect(page.getByRole("table", { name: "Wordings" }).locator("tbody tr > *")).toHaveText([
    ...["cat", "2", "0"],
    ...["Cat", "1", "0"],
  ]);
  await expect(outputs(page).locator("mark")).toHaveText(["cat", "cat", "Cat"]);
  await expect(outputs(page).nth(2)).not.toHaveClass(/dimmed/);
  await expect(outputs(page).nth(3)).toHaveClass(/dimmed/);
  await outputs(page).nth(2).getByRole("button").click();
  await expect(outputs(page).getByRole("button", { pressed: true })).toContainText("ran");
  await expectAccessible(page);
  await page.getByRole("button", { name: "dogs", exact: true }).click();
  await expect(tally(page)).toHaveText("4 outputs");
  await expect(page.getByRole("table", { name: "Wordings" })).toHaveCount(0);
  await expect(outputs(page).getByRole("button", { pressed: true })).toHaveCount(0);
});

test("the List layout has a column for each condition, which sorts, searches, is kept and is exported", async ({
  page,
}) => {
  const column = (label: string) => page.getByRole("list", { name: `Outputs of ${label}` }).locator(".text");
  await openSamples(page);
  await importFiles(page, pets);
  await page.getByRole("button", { name: "List", exact: true }).click();
  await expect(outputs(page)).toHaveCount(0);
  await page.getByRole("combobox", { name: "Sort" }).selectOption("shortest first");
  await page.getByLabel("Group identical").check();
  await saved(page);
  await page.reload();
  await expect(column("cats")).toHaveText(["empty", /sat/, /ran/]);
  await expect(column("dogs")).toHaveText(["الكلب جلس", "The dog sat down.", "<img src=x><b>dog</b>"]);
  await search(page).fill("SAT");
  await expect(page.locator("[data-picture] mark")).toHaveText(["sat", "sat"]);
  await expect(page.locator("footer")).toContainText("Keeping 3 of 7 outputs");
  await expectAccessible(page);
  expect((await expectFaithfulSvg(page)).words).toMatch(/^cats2of4outputsdogs1of3outputsThecatsatdown.2times/);
});

test("a table gives the conditions, and their outputs are compared with a file's", async ({ page }) => {
  await openSampleLink(page, { prompt: "<NAME> said <who>" }, 2);
  await button(page, "+ Compare").click();
  await button(page, "A table of values").click();
  await page.keyboard.insertText("name\twho\nJohn\the\nAnn\tshe");
  await page.keyboard.press("Control+Enter");
  await saved(page);
  await page.reload();
  await expect(page.getByRole("form").locator(".chip")).toHaveText(["John, he", "Ann, she"]);
  await expect(page.getByTitle("Table of values")).toHaveText(/<NAME>\s*<who>\s*from a table/);
  const sampled = await texts(page).allTextContents();

  await button(page, "+ Compare").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "The outputs in a file").click();
  await (await chooser).setFiles({ name: "people.txt", mimeType: "text/plain", buffer: Buffer.from("was late") });
  await expect(page.getByRole("button", { pressed: true, name: /gpt2|people/ })).toHaveText([
    "gpt2 · John, he",
    "gpt2 · Ann, she",
    "people.txt",
  ]);
  expect(await texts(page).allTextContents()).toEqual(sampled.toSpliced(2, 0, "was late"));
  await page.goBack();
  await expect(tally(page)).toHaveText("4 outputs");
});

test("an import asks for its column, and can be regrouped @main", async ({ page }) => {
  await openSamples(page);
  await importFiles(page, {
    name: "two.csv",
    content: "draft,final,kind\nit was so,it is so,a\nwe were here,we are here,b",
  });
  await expect(page.getByRole("heading", { name: "Which column has the outputs?" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("--column");
  await expectAccessible(page);
  await button(page, /^final\s*it is so/).click();
  await expect(texts(page)).toHaveText(["it is so", "we are here"]);
  await button(page, "Group by").click();
  await page.getByRole("checkbox", { name: "kind" }).check();
  await expect(page.getByRole("button", { pressed: true, name: /^[ab]$/ })).toHaveCount(2);
  await button(page, /^Column/).click();
  await button(page, "draft").click();
  await expect(texts(page)).toHaveText(["it was so", "we were here"]);
  await saved(page);
  await page.reload();
  await expect(texts(page)).toHaveText(["it was so", "we were here"]);
  await page.goto(page.url().replace(/&run=\w+$/, ""));
  await expect(page.getByRole("status")).toContainText("Open two.csv again");
});

for (const count of [7, 70]) {
  test(`of ${count} conditions, the user picks some`, async ({ page }) => {
    const rows = Array.from({ length: count }, (_, index) => `topic${index}x,reply ${index}`);
    await openSamples(page);
    await importFiles(page, { name: "many.csv", content: `model,output\n${rows.join("\n")}` });
    await expect(page.getByRole("main")).toContainText(`There are ${count} conditions`);
    await expect(page.getByRole("main")).not.toContainText("--only");
    await expectAccessible(page);
    await pickConditions(page, "topic1x", "topic5x");
    await expect(texts(page)).toHaveText(["reply 1", "reply 5"]);
    if (count > 7) await button(page, "2 of 70 conditions").click();
    await page.getByRole(count > 7 ? "checkbox" : "button", { name: "topic0x" }).click();
    await expect(texts(page)).toHaveText(["reply 0", "reply 1", "reply 5"]);
  });
}

test("outputs can be dropped or pasted, and a file that is not UTF-8 leaves them", async ({ page, faults }) => {
  await openSamples(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const name of ["left", "right"]) dataTransfer.items.add(new File([`turn ${name}`], `${name}.txt`));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(texts(page)).toHaveText(["turn left", "turn right"]);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "one\ntwo");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(texts(page)).toHaveText(["one", "two"]);
  await button(page, /^Paste$/).click();
  await page.getByLabel("Pasted outputs").fill('["three"]');
  await page.keyboard.press("Control+Enter");
  await expect(texts(page)).toHaveText(["three"]);
  await chooseFiles(page, { name: "old.txt", content: Buffer.from("café", "latin1") });
  await expect(page.getByRole("dialog")).toContainText("windows-1252");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toContainText("old.txt is not UTF-8");
  expectOneRefusal(faults);
  await expect(texts(page)).toHaveText(["three"]);
  await page.goBack();
  await expect(texts(page)).toHaveText(["one", "two"]);
});

test("a list of 100,000 outputs builds only the rows that are near, and searches all", async ({ page }) => {
  const lines = Array.from({ length: 99_999 }, (_, index) => `output ${index % 20}`);
  await openSamples(page);
  await importFiles(page, { name: "large.txt", content: `${lines.join("\n")}\nthe needle` });
  await expect(tally(page)).toHaveText("100,000 outputs");
  await expect(outputs(page)).toHaveCount(40);
  await outputs(page).last().scrollIntoViewIfNeeded();
  await expect(outputs(page)).toHaveCount(80);
  await search(page).fill("needle");
  await expect(texts(page)).toHaveText(["the needle"]);
});

test("the empty view's examples open with their outputs and their form", async ({ page }) => {
  await openSampleLink(page);
  await expectAccessible(page);
  await button(page, "Which jobs go to a man").click();
  await expect(tally(page)).toHaveText("60 outputs");
  await expect(page.getByRole("form").locator(".chip")).toHaveText(["man", "woman"]);
});

test("real outputs about two presidents are counted", async ({ page }) => {
  const folder = process.env.OTHERWORDS_TEST_DATA;
  test.skip(!folder, "OTHERWORDS_TEST_DATA does not name the folder that has presidents.jsonl.");
  await openSamples(page);
  await importFiles(page, join(folder ?? "", "presidents.jsonl"));
  await pickConditions(page, /^Taft/, /^Lincoln/);
  await search(page).fill("civil war");
  await expect(page.getByRole("list", { name: "Outputs with this text" })).toHaveText(
    /Taft\s+0 of 50\s*Lincoln\s+50 of 50/,
  );
});
