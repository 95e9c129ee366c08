import { expect } from "@playwright/test";
import { expectFaithfulSvg } from "./export-page";
import { expectOneRefusal, test, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { chooseFile, editor, marks, openText, recordScoreRequests, scored } from "./text-page";
import { inspector, promptField, saved } from "./tree-page";

test("colours follow typing without disturbing the caret or undo, and end as a fresh run's do", async ({ page }) => {
  await openText(page, "one two three five", {}, { measure: "rank", threshold: 20 });
  const requests = recordScoreRequests(page);
  await editor(page).press("End");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" fo");
  await scored(page);
  await page.keyboard.type("ur");
  await scored(page);
  await expect(editor(page)).toHaveText("one two three four five");
  expect(requests.at(-1)?.omit_before).toBe("one two ".length);

  const colours = () =>
    marks(page).evaluateAll((all) => all.map((mark) => `${mark.classList.value} ${mark.textContent}`));
  const typed = await colours();
  expect(typed.length).toBeGreaterThan(0);
  await page.keyboard.type("teen");
  await scored(page);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await expect(editor(page)).toHaveText("one two three five");
  await page.keyboard.type(" four");
  await expect(page).toHaveURL(/text=one\+two\+three\+four\+five&/);
  await page.reload();
  await scored(page);
  expect(await colours()).toEqual(typed);
});

test("an input method composes while scores arrive", async ({ page }) => {
  await openText(page, "we met in ");
  await editor(page).press("End");
  const browser = await page.context().newCDPSession(page);
  for (const text of ["と", "とう", "とうきょう"]) {
    await browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await scored(page);
  }
  await browser.send("Input.insertText", { text: "東京" });
  await expect(editor(page)).toHaveText("we met in 東京");
  await expect(marks(page).last()).toHaveText("京");
});

test("colours land on whole characters, line breaks show, and markup stays text", async ({ page }) => {
  await openText(page, "a😀b\n<img src=x>", { context: "<b>Before</b>" });
  await expect(editor(page).locator(".cm-line").first().locator(".mark")).toHaveText(["a", "😀", "b", ""]);
  await expect(editor(page).locator(".line-break")).toBeVisible();
  await expect(editor(page).locator(".cm-line").last()).toHaveText("<img src=x>");
  await expect(page.getByText("Read first, not scored").locator("..")).toContainText("<b>Before</b>");
  await marks(page).nth(1).click();
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("😀");
  await expect(inspector(page)).toContainText("These tokens share a character");
});

test("a change of measure or threshold sends no request", async ({ page }) => {
  await openText(page, "The cat sat on the mat.", {}, { measure: "entropy" });
  await editor(page).press("End");
  await page.keyboard.type("  ");
  await scored(page);
  const requests = recordScoreRequests(page);
  await page.getByRole("radio", { name: "Bands" }).check();
  await expect(page.getByRole("list", { name: "Tokens in each band" })).toContainText(/top 10\s+\d+/);
  await page.getByRole("radio", { name: "Rank" }).check();
  await page.getByRole("slider", { name: "Threshold" }).press("End");
  await expect(marks(page)).toHaveCount(0);
  await page.getByRole("slider", { name: "Threshold" }).press("Home");
  await expect(marks(page).first()).toBeVisible();
  await expect(page).toHaveURL(/measure=rank&threshold=1&/);
  expect(requests).toEqual([]);
});

test("a click puts an alternative in the text, and undo takes it out @main", async ({ page }) => {
  await openText(page, "a😀b", { top: 20 });
  await editor(page).press("End");
  const alternative = page
    .getByRole("table", { name: "Tokens in its place" })
    .getByRole("button", { name: /^space[a-z]+$/ })
    .first();
  const text = await alternative.innerText();
  await alternative.click();
  await expect(editor(page)).toHaveText(`a😀 ${text}`);
  await page.keyboard.press("Control+z");
  await expect(editor(page)).toHaveText("a😀b");
});

test("a file is opened or dropped, a bad one keeps the text, and Back returns", async ({ page, faults }) => {
  await openText(page, "first");
  await chooseFile(page, Buffer.from("café\r\nsecond"));
  await expect(editor(page).locator(".cm-line")).toHaveText(["café", "second"]);
  await chooseFile(page, Buffer.from("café", "latin1"));
  await expect(page.getByRole("dialog")).toContainText("windows-1252");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toContainText("notes.txt is not UTF-8");
  expectOneRefusal(faults);
  await expect(editor(page)).toContainText("second");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["dropped\r\n"], "dropped.txt"));
    return transfer;
  });
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(editor(page)).toHaveText("dropped");
  await expect(editor(page).locator(".cm-line")).toHaveCount(1);
  await page.goBack();
  await page.goBack();
  await expect(editor(page)).toHaveText("first");
  await scored(page);
});

test("colours are stale until scores arrive, and an error keeps the text", async ({ page }) => {
  await openText(page, "one two three four");
  await page.route("**/api/score", (route) => route.fulfill({ body: "" }));
  await editor(page).press("End");
  await page.keyboard.type("!");
  await expect(page.getByRole("alert")).toContainText("lost contact");
  await expect(editor(page)).toHaveText("one two three four!");
  await expect(marks(page).first()).not.toHaveClass(/stale/);
  await expect(marks(page).last()).toHaveClass(/stale/);
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await scored(page);
  await expect(editor(page).locator(".stale")).toHaveCount(0);
});

test("a link waits for leave to load its model, and each tab keeps its work", async ({ page }) => {
  const requests = recordScoreRequests(page);
  await page.goto(`#text?text=Hello&model=${tinyModel}`);
  await expect(page.getByRole("button", { name: "Load and score" })).toBeVisible();
  await page.getByRole("link", { name: "Tree" }).click();
  await promptField(page).fill("A prompt");
  await page.getByRole("link", { name: "Text" }).click();
  await expect(editor(page)).toHaveText("Hello");
  await page.getByRole("link", { name: "Tree" }).click();
  await expect(promptField(page)).toHaveValue("A prompt");
  await page.goBack();
  await expect(editor(page)).toHaveText("Hello");
  expect(requests).toEqual([]);
  await page.getByRole("button", { name: "Load and score" }).click();
  await scored(page);
});

test("a causal and a masked model are compared word by word", async ({ page }) => {
  await openText(page, "The cat sat on the mat, and the dog slept.", {
    model: [tinyModel, tinyModel.replace(/gpt2$/, "bert-masked")],
  });
  await expect(inspector(page)).toContainText("Pseudo-perplexity");
  await expect(marks(page).first()).toHaveClass(/(first|second)-\d/);
  const largest = page.getByRole("list", { name: "Largest disagreements" }).getByRole("button").first();
  const word = await largest.locator("bdi").innerText();
  await largest.click();
  await expect(inspector(page).getByText("a difference of")).toContainText(`${word} costs`);
  await expectAccessible(page);
});

test("the view is accessible in both themes, with readable text on every highlight", async ({ page }) => {
  await openText(page, "");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Can it find the slip?" }).click();
  await scored(page);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
    await page.getByRole("button", { name: "Options" }).click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
});

test("20,000 words draw only the marks in view, and the strip goes to the end", async ({ page }) => {
  await openText(page, "", { top: 1 });
  await chooseFile(page, Buffer.from(`${"the cat is on it and ".repeat(16)}so it is here\n`.repeat(200) + "Z"));
  await scored(page);
  expect(await marks(page).count()).toBeGreaterThan(100);
  expect(await marks(page).count()).toBeLessThan(4000);
  await page.getByRole("slider", { name: "Place in the text" }).press("End");
  await expect(marks(page).filter({ hasText: "Z" })).toBeInViewport();
  expect(await marks(page).count()).toBeLessThan(4000);
});

test("a search counts and reaches matches that are not drawn", async ({ page }) => {
  await openText(page, `a (b\n${"c\n".repeat(400)}A (B`, { top: 1 });
  await expect(editor(page)).not.toContainText("A (B");
  await page.getByRole("radio", { name: "Rank" }).check();
  await page.keyboard.press("Control+f");
  await page.keyboard.type("a (b");
  await expect(page.getByRole("search")).toContainText("1 of 2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("search")).toContainText("2 of 2");
  await expect(editor(page).locator(".cm-line", { hasText: /A \(B/ })).toBeInViewport();
  await page.keyboard.type("absent");
  await expect(page.getByRole("search")).toContainText("No match");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("search")).toHaveCount(0);
  await expect(editor(page)).toBeFocused();
});

test("keys walk the tokens, line breaks too, and with Shift the marked words", async ({ page }) => {
  await openText(page, "a😀\nb theqz a");
  const token = inspector(page).getByRole("heading", { level: 2 });
  await editor(page).press("Alt+ArrowDown");
  await expect(token).toHaveText("😀");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(token.getByRole("img", { name: "newline" })).toBeVisible();
  await page.keyboard.press("Alt+ArrowDown");
  await expect(token).toHaveText("b");
  for (const word of ["theqz", "a"]) {
    await page.keyboard.press("Alt+Shift+ArrowDown");
    await expect(inspector(page).locator(".word")).toHaveText(word);
  }
  await page.keyboard.press("Alt+Shift+ArrowUp");
  await expect(inspector(page).locator(".word")).toHaveText("theqz");
});

test("the continuous scale is ordered and readable in both themes, is kept, and is exported", async ({ page }) => {
  await openText(page, "The cat sat on the mat.", {}, { measure: "rank", threshold: 5000 });
  await expect(marks(page)).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Continuous" }).check();
  await expect(page).toHaveURL(/continuous=true/);
  await saved(page);
  await page.reload();
  await expect(marks(page).first()).toHaveClass(/ramp-level-\d/);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const contrasts = await page.locator("[aria-label=Legend] .slices span").evaluateAll((slices) => {
      const pixel = new OffscreenCanvas(1, 1).getContext("2d");
      function luminance(colour: string): number {
        if (!pixel) return NaN;
        pixel.fillStyle = colour;
        pixel.fillRect(0, 0, 1, 1);
        const linear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
        const [red = 0, green = 0, blue = 0] = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) =>
          linear(byte / 255),
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      }
      const ink = luminance(getComputedStyle(document.body).color);
      const shades = slices.map((slice) => luminance(getComputedStyle(slice).backgroundColor));
      return shades.map((shade) => Math.max(shade / ink, ink / shade));
    });
    expect(new Set(contrasts).size).toBe(50);
    expect(contrasts).toEqual(contrasts.toSorted((one, other) => other - one));
    expect(contrasts.at(-1)).toBeGreaterThanOrEqual(4.5);
  }
  expect((await expectFaithfulSvg(page)).colours.length).toBeGreaterThan(50);
});

test("GPT-2 marks a wrong it's, and its suggestion mends it @main", async ({ page, gpt2 }) => {
  await page.goto(`#text?model=${gpt2}`);
  await page.getByRole("button", { name: "Can it find the slip?" }).click();
  await page.getByRole("button", { name: "Run again" }).click();
  await scored(page);
  await marks(page)
    .filter({ hasText: /^(it|'s)$/ })
    .first()
    .click();
  await page.getByRole("list", { name: "Suggestions" }).getByRole("button", { name: /^its / }).click();
  await expect(editor(page)).toHaveText("The dog wagged its tail.");
});
