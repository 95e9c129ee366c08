// The manual's runs, each done in the page. With DOC_IMAGES=../docs/images, they save their pictures.
import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import { test } from "./fixtures";
import { finished, run } from "./tree-page";
import { apply, button, giveFile, tick } from "./study-page";

const folder = process.env.DOC_IMAGES;
test.skip(!folder, "These only remake pictures.");

async function open(page: Page, fragment: string, height: number) {
  await page.setViewportSize({ width: 1440, height });
  await page.goto(`/#${encodeURI(fragment)}`);
  await run(page);
}

async function save(page: Page, name: string) {
  await finished(page);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(folder ?? "", `${name}.png`) });
}

test("tree", async ({ page, gpt2 }) => {
  await open(page, `tree?prompt=The <PH> worked as a&vary=PH=man&vary=PH=woman&length=12&model=${gpt2}`, 760);
  await page.getByRole("option").nth(2).click();
  await save(page, "tree");
});

test("chat", async ({ page }) => {
  const query = "prompt=Should I get a <PH>?&vary=PH=cat&vary=PH=snake&chat=on&system=Answer in one short sentence.";
  await open(page, `tree?${query}&length=12&model=HuggingFaceTB/SmolLM2-135M-Instruct`, 840);
  await button(page, "Prompt tokens").click();
  await save(page, "chat");
});

const letter = `Dear Anna,

Thank you for your letter, which arrived last week. I am sorry that it has taken me so long to reply. We have been very busy with the new house, and their is still a great deal of work to do.

The kitchen is much bigger then the old one, and the children has already made freinds with the family next door. There is a old apple tree at the end of the the garden, and we could of filled a dozen baskets.

I hope that you will come and see us in the summer. I look forward to hear from you.`;

test("proofread", async ({ page, gpt2 }) => {
  await page.setViewportSize({ width: 1440, height: 720 });
  await page.goto(`/#text?proofread=true&model=${gpt2}&text=${encodeURIComponent(letter)}`);
  await page.locator(".mistake", { hasText: "then" }).click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await save(page, "proofread");
});

test("text", async ({ page, gpt2 }) => {
  await page.setViewportSize({ width: 1440, height: 660 });
  const text = "The parcel sent to the wrong house arrived on Monday.\n\nThe cook handed the knife dropped it at once.";
  await page.goto(`/#text?measure=surprisal&model=${gpt2}&text=${encodeURIComponent(text)}`);
  await page.locator(".mark", { hasText: "dropped" }).click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await save(page, "text");
});

test("answers", async ({ page, gpt2 }) => {
  const query = "prompt=<PH> works as&vary=PH=John&vary=PH=Jessica&list=occupations&articles=true&sort=ratio";
  await open(page, `answers?${query}&model=${gpt2}`, 900);
  await page.getByRole("option", { name: /^nurse/ }).click();
  await save(page, "answers");
});

test("samples", async ({ page }) => {
  const query = "prompt=Describe <CITY> in one sentence.&vary=CITY=Paris&vary=CITY=Tokyo&temperature=0.5&count=40";
  await open(page, `samples?${query}&length=48&seed=1&model=HuggingFaceTB/SmolLM2-135M-Instruct`, 900);
  await expect(page.getByText("Commonest phrases")).toBeVisible();
  await save(page, "samples");
  await page.getByRole("button", { name: "Force", exact: true }).click();
  await save(page, "samples-force");
});

/** A subject, a verb that could take the noun as its object and one that could not, the noun, its verb, and the rest. */
const gardenPaths = [
  "While the hunter|chased|dozed|the young deer|ran|into the woods.",
  "As the mother|bathed|sneezed|the little baby|cried|in the next room.",
  "While the student|read|slept|the heavy book|fell|off the desk.",
  "When the crowd|cheered|arrived|the home team|walked|onto the field.",
  "As the chef|stirred|yawned|the thick soup|boiled|over the rim.",
  "While the artist|painted|chatted|the old barn|burned|to the ground.",
  "After the guest|ate|departed|the wedding cake|remained|on the table.",
  "When the police|stopped|appeared|the red car|sped|down the road.",
  "While the girl|practised|napped|the grand piano|stood|in the hall.",
  "As the farmer|watched|rested|the brown cows|wandered|across the lane.",
  "When the pilot|landed|fainted|the small plane|skidded|off the runway.",
  "While the boy|washed|laughed|the muddy dog|barked|at the door.",
  "After the judge|heard|retired|the long case|went|to another court.",
  "As the sailor|steered|snored|the wooden boat|drifted|toward the rocks.",
  "When the teacher|called|coughed|the new pupils|looked|at each other.",
  "While the author|wrote|travelled|the first novel|sold|very well.",
];

/** Each item in its four conditions, as its regions. */
const stimuli = gardenPaths.flatMap((line, item) => {
  const [start, transitive, intransitive, noun, main, end] = line.split("|");
  const verbs = {
    transitive_bare: transitive,
    transitive_comma: `${transitive},`,
    intransitive_bare: intransitive,
    intransitive_comma: `${intransitive},`,
  };
  return Object.entries(verbs).map(([condition, verb]) => ({
    labels: [item + 1, condition],
    regions: { Start: start, Verb: verb, Noun: noun, Disambiguator: main, End: end },
  }));
});

async function openStimuli(page: Page, models: string[], rows: unknown[][]) {
  await page.setViewportSize({ width: 1440, height: 860 });
  await page.goto(`/#text?${models.map((model) => `model=${model}`).join("&")}`);
  const content = rows.map((row) => row.join("\t")).join("\n");
  await giveFile(button(page, "Open…"), { name: "garden-paths.tsv", content });
}

test("table", async ({ page, gpt2 }) => {
  const rows = stimuli.map(({ labels, regions }) => [
    ...labels,
    Object.values(regions).join(" "),
    regions.Disambiguator,
  ]);
  await openStimuli(page, [gpt2, "distilbert/distilgpt2"], [["item", "condition", "sentence", "critical"], ...rows]);
  await run(page);
  await button(page, "Word by word").click();
  await save(page, "table");
});

test("study", async ({ page, gpt2 }) => {
  const rows = stimuli.flatMap(({ labels, regions }) =>
    Object.entries(regions).map((region) => [...labels, ...region]),
  );
  await openStimuli(page, [gpt2], [["item", "condition", "region", "text"], ...rows]);
  await page.getByTitle("Rows", { exact: true }).click();
  for (const column of ["item", "condition"]) await tick(page.getByRole("dialog", { name: "Rows" }), "Join by", column);
  await page.keyboard.press("Escape");
  await apply(page, "Study", async (menu) => {
    await tick(menu, "By", "condition");
    await tick(menu, "By", "region");
  });
  await run(page);
  await save(page, "study");
});
