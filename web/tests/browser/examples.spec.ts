import { expect, type Page } from "@playwright/test";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AnyDocument } from "../../src/api/types";
import { examples, readJson } from "./examples-table";
import { test as base, inRepository } from "./fixtures";
import { serve } from "./program";

/** As on a machine that has no model and no network. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  baseURL: async ({}, use) => {
    const home = await mkdtemp(join(tmpdir(), "otherwords-home-"));
    const server = await serve(home, "0", { HF_HUB_CACHE: join(home, "hub"), HF_HUB_OFFLINE: "1" });
    await use(server.url);
    await server.stop();
    await rm(home, { recursive: true, force: true });
  },
});

const drawn = (page: Page) =>
  page.locator(".cm-content .mark, [data-picture] :is([role=option], [data-label], .cm-line)").first();

test("the first screen and every example are drawn without a model @main", async ({ page }) => {
  const operations: string[] = [];
  page.on("request", (request) => {
    if (/api\/(score|tree|sample|graph|answers|vocabulary)$/.test(request.url())) operations.push(request.url());
  });
  await page.goto("/");
  await expect(drawn(page)).toBeVisible();
  for (const [index, { name, view, question, request }] of examples.entries()) {
    // The gallery is slow to drive, so only each view's first example is opened through it.
    if (view === examples[index - 1]?.view) await page.goto(`#example/${name}`);
    else {
      await page.getByRole("button", { name: "Examples", exact: true }).click();
      await page.getByRole("dialog").getByText(question).click();
      await page.waitForURL(`**/#example/${name}`);
    }
    // Its prompt is in the window's title once it has taken the place of the one before.
    const opening = (request.prompt ?? request.text)?.[0]
      ?.split(/<PH>|<job>|\n/)
      .find(Boolean)
      ?.trim()
      .slice(0, 20);
    await page.waitForFunction((text) => document.title.includes(text ?? ""), opening);
    await expect(page.locator(`nav [href="#${view}"]`)).toHaveAttribute("aria-current", "page");
    const origin = request.model ? `Example, recorded with ${request.model.join()}` : "Example";
    await expect(page.getByRole("banner").getByRole("status")).toContainText(origin);
    await drawn(page).waitFor();
  }
  expect(operations).toEqual([]);
});

base("each recording is of the request in the table", async () => {
  const files = await readdir(inRepository("web/public/examples"));
  expect(files.sort()).toEqual(examples.map(({ name }) => `${name}.json`).sort());
  for (const { name, request } of examples)
    expect((await readJson<AnyDocument>(`web/public/examples/${name}.json`)).request, name).toMatchObject(request);
});
