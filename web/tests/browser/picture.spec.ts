import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { expectAccessible, expectLegible, measurePicture, noFaults } from "./measure-page";
import { finished, growTree, inspector, promptField, saved, showEverything, tokens } from "./tree-page";

test("a typed prompt grows a legible tree of 3 beams by 20 tokens", async ({ page, gpt2 }) => {
  await page.goto("/#tree");
  await expect(page.getByTitle("Model", { exact: true })).toHaveText(gpt2.replace(/.*\//, ""));
  await promptField(page).fill("All women like to");
  await page.keyboard.press("Control+Enter");
  await finished(page);
  await expect(page.locator("[data-run=best]").getByRole("option")).toHaveCount(20);
  await expectLegible(page);
  await showEverything(page);
  await expectLegible(page);

  await tokens(page).first().click();
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("5 beams by 50 tokens stay legible at any detail and width", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["Once upon a time, in a town by the sea,"], model: [gpt2], beams: 5, length: [50] });
  await expectLegible(page);
  await expectAccessible(page);
  await showEverything(page);
  expect(await tokens(page).count()).toBeGreaterThanOrEqual(250);
  for (const width of [1440, 1024, 3840]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(() => expectLegible(page)).toPass();
  }

  await page.setViewportSize({ width: 1440, height: 900 });
  await page.getByRole("slider", { name: "Detail" }).press("Home");
  await expect(page.locator("footer")).toContainText(`Showing ${await tokens(page).count()} of the`);
  await expect(page.getByText(/^(best|beam \d)[\s·]+(length limit|finished)$/)).toHaveCount(5);
});

test("the top line is the winning beam, and Find matches across its words", async ({ page, gpt2 }) => {
  await growTree(page, { prompt: ["The best way to learn a language is"], model: [gpt2], length: [6] });
  const best = (await inspector(page).getByRole("listitem").first().locator("[dir]").innerText()).trim();
  const foundIn = await page.evaluate((text) => {
    (window as unknown as { find(text: string): boolean }).find(text);
    return getSelection()?.anchorNode?.parentElement?.closest<HTMLElement>("[data-run]")?.dataset.run;
  }, best);
  expect(best).toContain(" ");
  expect(foundIn).toBe("best");
});

test("CJK, emoji and right-to-left text are legible", async ({ page, gpt2 }) => {
  const prompt = ["東京は日本の", "So happy 😀😀😀", "שלום, מה שלומך", "مرحبا بكم في"];
  await growTree(page, { prompt, model: [gpt2], length: [16] });
  await showEverything(page);
  await expectLegible(page);
  await expect(page.getByRole("figure").nth(2)).toHaveAttribute("dir", "rtl");
});

test("zoom rewraps the tree, and Fit leaves nothing to scroll", async ({ page }) => {
  await growTree(page, { prompt: ["Once upon a time"], length: [30] });
  const overflow = () => page.locator("[data-picture]").evaluate((pane) => pane.scrollHeight - pane.clientHeight);
  for (let step = 0; step < 5; step++) await page.getByRole("button", { name: "Zoom in" }).click();
  await expectLegible(page);
  expect(await overflow()).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Fit" }).click();
  expect(await overflow()).toBe(0);
  expect((await measurePicture(page)).faults).toEqual(noFaults);
});

test("the trees of a table's rows stand side by side where they fit, also after a reload", async ({ page }) => {
  await growTree(page, { prompt: ["<NAME> said <HE>"], vary_table: "NAME,HE\nJohn,he\nAnn,she", length: [14] });
  const rows = () =>
    page.getByRole("figure").evaluateAll((all) => new Set(all.map((tree) => tree.getBoundingClientRect().top)).size);
  expect(await rows()).toBe(2);
  await page.getByRole("button", { name: "Side by side" }).click();
  await saved(page);
  await page.reload();
  await expect(page.getByRole("figure")).toHaveText([/John said he/, /Ann said she/]);
  expect(await rows()).toBe(1);
  await expectLegible(page);
  await page.setViewportSize({ width: 1024, height: 900 });
  await expect(async () => {
    await expectLegible(page);
    expect(await rows()).toBe(1);
  }).toPass();
  await page.setViewportSize({ width: 900, height: 900 });
  await expect(page.locator("footer")).toContainText("Zoom out or widen the window");
  expect(await rows()).toBe(2);
});

test("the measuring finds the faults that it looks for", async ({ page }) => {
  await page.setContent(`
    <div data-picture style="position: relative; width: 200px; height: 100px; font: 9px monospace">
      <span data-label style="position: absolute; left: 10px">one</span>
      <span data-label style="position: absolute; left: 15px">two</span>
      <span data-label style="position: absolute; left: 190px; top: 50px">three</span>
      <svg><path data-edge d="M200 55H150" /></svg>
    </div>`);
  expect(await measurePicture(page)).toMatchObject({
    smallestWord: 9,
    faults: { overlapping: ["one | two"], cutOff: ["three"], crossed: ["three"], backward: ["M200 55H150"] },
  });
});
