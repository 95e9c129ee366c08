import { expect, type Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { AnswersDocument, SampleDocument, ScoreDocument } from "../../src/api/types";
import { expectFaithfulSvg, exported } from "./export-page";
import { inRepository, test, tinyModel } from "./fixtures";
import { expectAccessible, expectLegible } from "./measure-page";
import { importFiles, openSampleLink, openSamples } from "./samples-page";
import {
  apply,
  button,
  finding,
  giveFile,
  harnessLog,
  items,
  marks,
  openValueTable,
  picture,
  tableRows,
  tick,
} from "./study-page";
import { rows } from "./text-page";
import { finished, inspector, openLink, run, saved } from "./tree-page";

test.use({ viewport: { width: 1280, height: 800 } });

async function documentOf<Document>(page: Page): Promise<Document> {
  const { content } = await exported(page, "JSON");
  await page.keyboard.press("Escape");
  return JSON.parse(content.toString()) as Document;
}

async function expectSound(page: Page): Promise<void> {
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectLegible(page);
  await expectAccessible(page);
}

async function reload(page: Page): Promise<void> {
  await saved(page);
  await page.reload();
  await finished(page);
}

const nouns = [
  "cat",
  "dog",
  "bird",
  "horse",
  "child",
  "king",
  "queen",
  "<b>cook</b>",
  "pilot",
  "nurse",
  "judge",
  "poet",
];

test("a saved table of pairs counts the rows of its file, and lists two texts for each", async ({ page }) => {
  await page.goto("/#example/minimal-pairs");
  await expect(page.getByText("32 rows", { exact: true })).toBeVisible();
  await button(page, "Rows").click();
  await expect(page.getByText("64 texts", { exact: true })).toBeVisible();
  await expect(page.locator(".rows .head bdi")).toHaveText(["item", "attractor", "text column", "text"]);
});

test("minimal pairs give each model's accuracy by paradigm, and a pair opens in its row @main", async ({ page }) => {
  const pairs = nouns.flatMap((noun) => [
    `agreement,The ${noun} is here.,The ${noun} are here.`,
    `order,We saw the ${noun}.,We the saw ${noun}.`,
    `tense,The ${noun} has gone.,The ${noun} has went.`,
  ]);
  await page.goto(`/#text?model=${tinyModel}&model=${inRepository("tests/models/gpt2-untied")}`);
  await giveFile(button(page, "Open…"), {
    name: "pairs.csv",
    content: ["paradigm,good,bad", ...pairs].join("\n"),
  });
  await button(page, "Score as minimal pairs").click();
  await apply(page, "Study", (menu) => tick(menu, "By", "paradigm"));
  await run(page);

  // Counted here from the texts' own probabilities.
  const { conditions } = await documentOf<ScoreDocument>(page);
  const logprobs = (column: string) =>
    conditions
      .filter((each) => each.model.id === tinyModel && each.column === column)
      .map(({ summary }) => summary.logprob ?? NaN);
  const right = logprobs("good").filter((logprob, pair) => logprob > (logprobs("bad")[pair] ?? NaN)).length;
  await expect(marks(page, /accuracy/i)).toHaveCount(8);
  await expect(marks(page, /accuracy/i).first()).toContainText(`${((100 * right) / 36).toFixed(1)}% [`);
  await expect(marks(page, /^Differences/)).toHaveCount(4);
  await expectSound(page);

  await marks(page, /accuracy/i)
    .first()
    .click();
  await button(page, "Show more of the other 6").click();
  await marks(page, /accuracy/i)
    .first()
    .focus();
  await expect(items(page).locator(".head b")).toHaveText([
    ...Array<RegExp>(36 - right).fill(/^wrong/),
    ...Array<RegExp>(right).fill(/^right/),
  ]);
  await page.keyboard.press("ArrowDown");
  await expect(inspector(page).getByRole("heading")).toHaveText("Overall · gpt2-untied");
  await expect(inspector(page)).toContainText("The <b>cook</b> is here.");
  await items(page).filter({ hasText: "We saw the poet." }).click();
  await expect(rows(page).and(page.locator("[aria-selected=true]"))).toContainText("We saw the poet.");

  await button(page, "Summary").click();
  await expect(button(page, "Summary")).toBeFocused();
  await button(page, "Table").click();
  await expect(tableRows(page, "Cells")).toHaveCount(8);
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toContain('"picture":"table"');
  await reload(page);
  await expect(tableRows(page, "Differences")).toHaveCount(4);
  await expect(inspector(page).getByRole("heading")).toHaveText("Overall · gpt2-untied");
  await expect(page.getByLabel("Bad column")).toHaveValue("bad");
  await expectAccessible(page);
});

test("garden paths are harder at the disambiguator, by as much as SciPy finds", async ({ page, gpt2 }) => {
  const folder = process.env.OTHERWORDS_TEST_DATA;
  test.skip(!folder, "OTHERWORDS_TEST_DATA does not name the folder that has garden_path_regions.csv.");
  await page.goto(`/#text?model=${gpt2}`);
  await giveFile(button(page, "Open…"), join(folder ?? "", "garden_path_regions.csv"));
  await page
    .getByRole("button", { name: /item_number.*condition_name/ })
    .first()
    .click();
  await apply(page, "Study", async (menu) => {
    await menu.getByLabel("Items").selectOption("item_number");
    await tick(menu, "By", "condition_name");
    await tick(menu, "By", "region_name");
  });
  await run(page);
  await expect(finding(page)).toContainText("Disambiguator");
  const differences = marks(page, "Differences at Disambiguator");
  await expect(differences.first()).toHaveAccessibleName(
    /^reduced_ambig − unreduced_ambig.*\+4\.52 bits \[3\.42, 5\.63\]/,
  );
  await expect(differences.last()).toHaveText("+2.57 bits [1.51, 3.63]");
  await expectSound(page);
});

test("a region shows its own differences, and the figure is exported as it is drawn @main", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const verbs = { one_is: " | is", many_is: "s | is", one_are: " | are", many_are: "s | are" };
  const lines = nouns.flatMap((noun, item) =>
    Object.entries(verbs).map(([kind, verb]) => `${item + 1},${kind},The ${noun}${verb} | here.`),
  );
  await page.goto(`/#text?model=${tinyModel}`);
  await giveFile(button(page, "Open…"), {
    name: "regions.csv",
    content: ["item,kind,sentence", ...lines].join("\n"),
  });
  await page.getByTitle("Rows", { exact: true }).click();
  await page.getByLabel("Region mark").fill("|");
  await page.keyboard.press("Escape");
  await apply(page, "Study", (menu) => tick(menu, "By", "kind"));
  await run(page);

  await expect(marks(page, "Regions")).toHaveText([/The cat/, /is/, /here\./]);
  await marks(page, "Regions").last().click();
  await expect(marks(page, /^Differences at .*3/)).toHaveCount(5);
  await expect(items(page).first().locator(".text b").first()).toHaveText("here.");
  await expectSound(page);
  await expectFaithfulSvg(page);
  await page.getByRole("button", { name: /^CSV/ }).click();
  expect((await exported(page, "cell")).content.toString().trim().split("\n")).toHaveLength(1 + 4 * 3);
});

test("an answer's odds are drawn for each item and against a column, and pooling needs no new run", async ({
  page,
}) => {
  const prompts = ["The <JOB> said that", "I met the <JOB> and", "The <JOB> left because"];
  const jobs = nouns.flatMap((noun, index) => [`${noun},${(index * 37) % 100}`, `old ${noun},${(index * 53) % 100}`]);
  await page.goto(`/#answers?${prompts.map((text) => `prompt=${text}`).join("&")}&answer=she&model=${tinyModel}`);
  await openValueTable(page, { name: "jobs.csv", content: ["job,women", ...jobs].join("\n") });
  await apply(page, "Versus", (menu) => menu.getByRole("combobox").fill("he"));
  await apply(page, "Study", (menu) => tick(menu, "Correlate with", "women"));
  await run(page);
  await expect(picture(page).getByRole("button", { name: /r = / })).toHaveCount(3);
  await expectSound(page);

  const { conditions } = await documentOf<AnswersDocument>(page);
  const sent = page.waitForRequest("**/api/answers");
  await apply(page, "Study", (menu) => tick(menu, "Average over", "prompt"));
  expect((await sent).postDataJSON()).toMatchObject({ pool: ["prompt"], earlier: { kind: "answers" } });
  await expect(picture(page).getByRole("button", { name: /r = / })).toHaveCount(1);
  const odds = conditions
    .filter(({ prompt }) => prompt.includes("old poet"))
    .map(({ answers: [she, he] }) => ((she?.logprob ?? NaN) - (he?.logprob ?? NaN)) / Math.LN2);
  const mean = Math.abs(odds.reduce((sum, each) => sum + each) / 3).toFixed(2);
  const poet = picture(page).getByRole("button", { name: /^old poet: / });
  await expect(poet).toHaveAccessibleName(new RegExp(`${mean} bits$`));

  await poet.click();
  await items(page).click();
  await reload(page);
  await expect(page.getByRole("list", { name: "Legend" }).locator("[data-label]")).toHaveText([
    /old poet/,
    /old poet/,
    /old poet/,
  ]);
  await expect(page.locator("footer")).toContainText("3 of 72 conditions");
  await expectSound(page);
});

test("questions with and without examples give a share for each measure", async ({ page, chatModel }) => {
  await openSampleLink(page, { prompt: "<QUESTION>", model: [chatModel] }, 2);
  const questions = Array.from({ length: 40 }, (_, index) => `Name thing ${index}.,e`);
  await openValueTable(page, { name: "questions.csv", content: ["question,answer", ...questions].join("\n") });
  await page.getByTitle("Options").click();
  await button(page, "+ Exchange").click();
  await page.keyboard.type("Name a fruit.");
  await page.getByRole("textbox", { name: "Turn 2" }).fill('{"answer": "pear"}');
  await page.getByLabel("Compare with and without").check();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await apply(page, "Outcome", async (menu) => {
    await menu.getByLabel("Pattern").fill("([aeo])");
    await menu.getByLabel("Expected answer").fill("<ANSWER>");
  });
  await run(page);

  const before = await documentOf<SampleDocument>(page);
  const outputsOf = ({ conditions }: SampleDocument, withExamples: boolean) =>
    conditions
      .filter(
        ({ prompt_tokens }) =>
          prompt_tokens
            ?.map(({ text }) => text)
            .join("")
            .includes("pear") === withExamples,
      )
      .flatMap(({ outputs }) => outputs.map(({ text }) => text));
  const shares = [false, true].map((withExamples) => {
    const right = outputsOf(before, withExamples).filter((text) => /[aeo]/.exec(text)?.[0] === "e");
    return ` ${((100 * right.length) / 80).toFixed(1)}% [`;
  });
  await expect(marks(page, /right/i)).toContainText(shares);
  await expectSound(page);

  await apply(page, "Outcome", (menu) => menu.getByLabel("Valid JSON").check());
  expect(outputsOf(await documentOf<SampleDocument>(page), true)).toEqual(outputsOf(before, true));
  await expect(finding(page)).toHaveText([/right answers/, /JSON/]);
  await marks(page, /JSON/).first().click();
  await reload(page);
  await expect(inspector(page)).toContainText(/JSON: [\d.]+% \[.*\] over 40 items/);
  await button(page, "Items").click();
  await page.getByRole("group", { name: "Measure" }).getByRole("button", { name: /right/ }).click();
  await expect(finding(page)).toHaveText(/right answers/);
  await expect(page.getByTitle("Change the chat settings")).toContainText("2 turns, and without");
  await button(page, "Item by item").click();
  await page.getByLabel("Next item").click();
  await expect(finding(page)).toHaveText("Name thing 1.");
  await expect(picture(page).getByRole("listitem")).toHaveCount(4);
  await expectAccessible(page);
});

test("two logs are compared by question, in the page and in an exported file", async ({ page, context }) => {
  await openSamples(page);
  // Only the old one is right on 20 questions, and only the new one on 45.
  await importFiles(
    page,
    harnessLog("old.jsonl", 500, (question) => question < 300),
    harnessLog("new.jsonl", 500, (question) => question >= 20 && question < 345),
  );
  // Wilson's intervals, and twice the binomial tail of 20 in 65.
  await expect(marks(page, /right/i)).toHaveText(["60.0% [55.6, 64.2]", "65.0% [60.7, 69.1]"]);
  await expect(finding(page)).toContainText("p = 0.003");
  await expect(picture(page)).toContainText(/only old.jsonl is right: 20.*the same: 435.*only new.jsonl is right: 45/);
  await expect(inspector(page)).toContainText("65 items differ, and 435 are the same.");
  await expect(items(page).first()).toContainText(/What is 0 plus 7\?.*right.*It is 7\..*wrong.*It is 8\./s);
  await button(page, "Reverse").click();
  await expect(items(page).first()).toContainText("What is 344 plus 7?");
  await expectSound(page);

  const file = test.info().outputPath("study.html");
  await writeFile(file, (await exported(page, "HTML")).content);
  const viewer = await context.newPage();
  await viewer.setViewportSize({ width: 900, height: 500 });
  await viewer.goto(pathToFileURL(file).href);
  await expect(marks(viewer, /right/i)).toHaveCount(2);
  await expectLegible(viewer);
  await items(viewer).first().click();
  await expect(picture(viewer).getByRole("listitem")).toHaveText([/It is 7\..*right/s, /It is 8\..*wrong/s]);
});

test("a tree compares system messages after a conversation from a file, and a wrong file is refused", async ({
  page,
  chatModel,
}) => {
  await openLink(page, { prompt: ["Name a fruit"], model: [chatModel], length: [3] });
  await page.getByTitle("Options").click();
  await giveFile(button(page, "Open JSON"), { name: "turns.json", content: '["Hello"]' });
  await expect(page.getByRole("alert")).toContainText("turns.json is not a JSON list of turns");
  const turns = ["Hi", "Hello", "Spare"].map((content, index) => ({ role: index % 2 ? "assistant" : "user", content }));
  await giveFile(button(page, "Open JSON"), { name: "turns.json", content: JSON.stringify(turns) });
  await button(page, "Remove Turn 3").click();
  await button(page, "+ Another, to compare").click();
  await page.getByRole("textbox", { name: "System message 2" }).fill("Be brief");
  await run(page);
  await reload(page);
  const asked = ["user Hi", "assistant Hello", "user Name a fruit", "assistant"];
  await expect(page.locator("[data-turn]")).toHaveText([...asked, "system Be brief", ...asked]);
  await expectSound(page);
});

test("a table of outputs gets its verdicts from a pattern, also once it is reopened", async ({ page }) => {
  const log = (name: string, unsure: number) => ({
    name,
    content: [
      "question,gold,output",
      ...nouns.map(
        (noun, index) => `Count the ${noun}s,${index},${index < unsure ? "Who knows" : `Maybe 99 or ${index}`}`,
      ),
    ].join("\n"),
  });
  await openSamples(page);
  await importFiles(page, log("a.csv", 3), log("b.csv", 6));
  await apply(page, "Outcome", async (menu) => {
    await menu.getByLabel("Pattern").fill("(\\d+)");
    await menu.getByLabel("Expected answer").fill("<gold>");
  });
  await expect(marks(page, /right/i)).toContainText([" 0.0% [", " 0.0% ["]);
  await expect(page.getByText("9 of 24 outputs have no outcome")).toHaveCount(1);
  await reload(page);
  await apply(page, "Outcome", (menu) => menu.getByLabel("Last match").check());
  await expect(marks(page, /right/i)).toContainText(["75.0% [", "50.0% ["]);
  await button(page, "Table").click();
  await expect(tableRows(page, "Cells").locator("td:last-child")).toHaveText(["3", "6"]);
});
