import { test as base, expect } from "@playwright/test";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ErrorReply } from "../../src/api/types";
import { inRepository, serve } from "./program";

export { inRepository };

export const tinyModel = inRepository("tests/models/gpt2");

interface Fixtures {
  /** What the page logged as errors, and any request that it made to another origin. A test must leave it empty. */
  faults: string[];
  /** The id of real GPT-2, downloaded and loaded. */
  gpt2: string;
}

interface WorkerFixtures {
  serverUrl: string;
  /** The folder of the tiny model with a chat template. */
  chatModel: string;
  /** Null if GPT-2 is ready. */
  gpt2Problem: ErrorReply["error"] | null;
}

const gpt2 = "openai-community/gpt2";

const chatTemplate =
  "{% for message in messages %}{{ message.role }}: {{ message.content }}{{ eos_token }}\n{% endfor %}" +
  "{% if add_generation_prompt %}{{ 'assistant:\\n' }}{% endif %}";

export const test = base.extend<Fixtures, WorkerFixtures>({
  serverUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      // Tests must neither see nor change the user's own servers and history.
      const home = await mkdtemp(join(tmpdir(), "otherwords-home-"));
      const server = await serve(home);
      await use(server.url);
      await server.stop();
      await rm(home, { recursive: true, force: true });
    },
    { scope: "worker" },
  ],

  chatModel: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      // The folder's own name is part of the seeds of its samples.
      const parent = await mkdtemp(join(tmpdir(), "otherwords-model-"));
      const folder = join(parent, "tiny-chat");
      await cp(tinyModel, folder, { recursive: true });
      await writeFile(join(folder, "chat_template.jinja"), chatTemplate);
      await use(folder);
      await rm(parent, { recursive: true });
    },
    { scope: "worker" },
  ],

  gpt2Problem: [
    async ({ serverUrl }, use) => {
      // Streamed, because a download can outlast the time that fetch waits for a reply to begin.
      const reply = await fetch(`${serverUrl}api/tree`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
        body: JSON.stringify({ prompt: ["A"], model: [gpt2], length: [1] }),
      });
      const lastLine = (await reply.text()).trim().split("\n").at(-1) ?? "";
      await use((JSON.parse(lastLine) as Partial<ErrorReply>).error ?? null);
    },
    { scope: "worker", timeout: 1_200_000 },
  ],

  gpt2: async ({ gpt2Problem }, use, testInfo) => {
    testInfo.skip(gpt2Problem?.code === "network" && !process.env.CI, gpt2Problem?.message);
    expect(gpt2Problem).toBeNull();
    await use(gpt2);
  },

  // The page draws the seeds of its samples, and a test must see the same outputs every time.
  context: async ({ context }, use) => {
    await context.addInitScript(() => {
      Math.random = () => {
        const state = ((Number(window.name) || 1) * 48271) % 2147483647;
        window.name = String(state); // This survives a reload.
        return state / 2147483647;
      };
    });
    await use(context);
  },

  baseURL: ({ serverUrl }, use) => use(serverUrl),

  faults: [
    async ({ page, baseURL }, use) => {
      const faults: string[] = [];
      // The tests of a worker share a server, and one's draft must not greet the next.
      await page.request.post("api/draft/save", { data: { draft: null } });
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on(
        "request",
        (request) =>
          request
            .url()
            .replace(/^blob:/, "")
            .startsWith(baseURL ?? "") || faults.push(`fetched ${request.url()}`),
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** The browser logs a refusal as an error, also one that asks the user a question. */
export function expectOneRefusal(faults: string[]): void {
  expect(faults.splice(0)).toEqual([expect.stringContaining("status of 400")]);
}
