// The README's runs, each done in the page. With DOC_IMAGES=../docs/images, they save their pictures.
import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import { test } from "./fixtures";
import { finished, run } from "./tree-page";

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
