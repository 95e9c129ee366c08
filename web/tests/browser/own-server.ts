// For tests of the history, which need one of their own and a server that they can end.
import type { Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base } from "./fixtures";
import { program, serve } from "./program";

export interface Own {
  url: string;
  /** Kills the server, and starts it again at the same address once `meanwhile` is done. */
  restart: (meanwhile?: () => Promise<void>) => Promise<void>;
  /** Runs the command line on the same history. */
  command: (...words: string[]) => Promise<string>;
  folder: string;
}

/** Each test has a server and a history of its own. */
export const test = base.extend<{ own: Own }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  own: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "otherwords-home-"));
    let server = await serve(folder);
    const { url } = server;
    const env = { ...process.env, OTHERWORDS_HOME: folder };
    await use({
      url,
      folder,
      command: async (...words) => (await promisify(execFile)(program, words, { env })).stdout,
      restart: async (meanwhile) => {
        await server.stop();
        await meanwhile?.();
        server = await serve(folder, new URL(url).port);
      },
    });
    await server.stop();
    await rm(folder, { recursive: true, force: true });
  },
  baseURL: ({ own }, use) => use(own.url),
  // The browser logs every request that fails, and here some must.
  faults: async ({ faults }, use) => {
    await use(faults);
    faults.splice(0, Infinity, ...faults.filter((fault) => !fault.startsWith("Failed to load resource")));
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const panel = (page: Page) => page.getByRole("dialog", { name: "History" });
export const runs = (page: Page) => panel(page).getByRole("listitem");
export const runId = (page: Page) => /run[=/](\w+)$/.exec(page.url())?.[1] ?? "";
export const outputs = (page: Page) => page.getByRole("list", { name: "Outputs", exact: true }).getByRole("listitem");

export function recordRuns(page: Page): string[] {
  const urls: string[] = [];
  page.on("request", (sent) => /api\/(tree|score|sample|graph|answers)$/.test(sent.url()) && urls.push(sent.url()));
  return urls;
}

/** As in a new window, which has only the address. */
export async function arriveAt(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
}

export async function drop(page: Page, name: string, content: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, content }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    { name, content },
  );
  await page.getByRole("banner").dispatchEvent("drop", { dataTransfer });
}
