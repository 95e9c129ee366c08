import { expect } from "@playwright/test";
import { existsSync } from "node:fs";
import { toTreeFragment } from "../../src/tree/address";
import { defaultTreeRequest } from "../../src/tree/request";
import { test } from "./fixtures";
import { referencePython } from "./program";
import { run } from "./tree-page";

test("a translation grows as a tree, and the footer says what ran it", async ({ page, gpt2Problem }) => {
  const lacksMeans = gpt2Problem?.code === "network" || !existsSync(referencePython);
  test.skip(lacksMeans && !process.env.CI, "The Hub is out of reach, or PyTorch is not installed.");
  const prompt = ["translate English to German: The doctor asked the nurse."];
  await page.goto(toTreeFragment({ ...defaultTreeRequest(), prompt, model: ["google-t5/t5-small"], length: [20] }));
  await run(page);
  await expect(page.locator("footer")).toContainText("t5-small ran on transformers (float32, cpu).");
  await expect(page.getByRole("main")).toContainText("Der Arzt fragte die Krankenschwester.");
  await expect(page.locator("[data-picture] figcaption")).toHaveText(/source\s*translate English.*output/s);
});
