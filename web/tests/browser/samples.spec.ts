import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { importFiles, openSamples } from "./samples-page";
import { inspector } from "./tree-page";

test("a file is drawn", async ({ page }) => {
  await openSamples(page);
  await importFiles(page, { name: "a.txt", content: "one two\none three" });
  await expect(inspector(page)).toContainText("2 outputs");
});
