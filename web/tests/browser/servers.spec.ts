import { expect, type Page } from "@playwright/test";
import type { ServerList, ServerRequest } from "../../src/api/servers";
import { test as base, tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { startMock } from "./mock-server";
import { editor, recordScoreRequests, scored } from "./text-page";
import { finished, growTree, inspector, run, saved } from "./tree-page";

const test = base.extend<{ register: (kind: string, fields?: Partial<ServerRequest>) => Promise<string> }>({
  /** Registers a new mock as `lab`, and gives its URL. */
  register: async ({ request }, use) => {
    const stops: (() => void)[] = [];
    await use(async (kind, fields) => {
      const { url, stop } = await startMock(kind);
      stops.push(stop);
      await expect(await request.post("api/servers/add", { data: { name: "lab", url, ...fields } })).toBeOK();
      return url;
    });
    const { servers } = (await (await request.get("api/servers")).json()) as ServerList;
    for (const { name } of servers) await request.post("api/servers/remove", { data: { name } });
    for (const stop of stops) stop();
  },
});

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const openPicker = (page: Page) => page.getByTitle("Model", { exact: true }).click();

test("a server is added, explained in the picker, used as a chat and removed", async ({ page, register }) => {
  const url = await register("openai-chat");
  await page.goto("/#samples?prompt=Hi&chat=off&count=3&merge=exact");
  await openPicker(page);
  await button(page, "Servers…").click();
  const dialog = page.getByRole("dialog", { name: "Servers" });
  await dialog.getByRole("button", { name: "Remove" }).click();
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog.getByRole("region")).toContainText(url);
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(dialog.getByRole("region")).toHaveCount(0);
  await dialog.getByLabel("URL").fill(url);
  await dialog.getByLabel("Name", { exact: true }).fill("talk");
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog.getByRole("region", { name: "talk" })).toContainText("No Text");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await openPicker(page);
  await button(page, "table").click();
  await run(page);
  await button(page, "Switch chat on and run").click();
  await expect(page.locator("footer")).toContainText("talk:table ran on an OpenAI-compatible server");
  await page.goto("/#answers");
  await openPicker(page);
  await expect(page.getByRole("list", { name: "Models of talk" })).toContainText("Not for this view. It cannot score");
});

test("a tree without token ids is compared with a local one, and edited", async ({ page, register }) => {
  await register("ollama");
  await growTree(page, { prompt: ["The ferry"], model: ["lab:table", tinyModel], length: [2], beams: 2 });
  await expect(page.locator("footer")).toContainText("lab:table ran on Ollama, which shows up to 20 alternatives");
  await page.getByRole("option", { name: "space left" }).click();
  await expect(inspector(page)).not.toContainText("null");
  await page.getByRole("spinbutton", { name: "new tokens" }).fill("0");
  await inspector(page).getByTitle("Add it to the tree").filter({ hasText: "was" }).click();
  await expect(inspector(page)).toContainText("Forced");
  await button(page, "Remove").click();
  await finished(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("option", { name: "space was" })).toHaveCount(0);
  await saved(page);
  const asked: string[] = [];
  page.on("request", (request) => request.url().endsWith("api/tree") && asked.push(request.url()));
  await page.reload();
  await expect(page.getByRole("figure")).toHaveCount(2);
  await page.goto(page.url().replace(/&run=\w+$/, ""));
  await expect(page.getByText("No server is contacted until you run it.")).toBeVisible();
  expect(asked).toEqual([]);
});

test("a hosted model scores a text only on request, and by surprisal", async ({ page, register }) => {
  await register("vllm", { hosted: "yes" });
  const requests = recordScoreRequests(page);
  await page.goto("/#text?text=The+ferry+left&model=lab:table");
  await button(page, "Run").click();
  await scored(page);
  await expect(page.getByRole("radio", { name: "Entropy" })).toBeDisabled();
  await expect(page.getByRole("radio", { name: "Surprisal" })).toBeChecked();
  await editor(page).press("End");
  await editor(page).pressSequentially(" early", { delay: 80 });
  expect(requests).toHaveLength(1);
  await page.keyboard.press("Control+Enter");
  await expect(inspector(page)).toContainText(/entropy\s*unknown/);
  await scored(page);
  expect(requests).toHaveLength(2);
});

test("a large hosted run is allowed once, and never by a link", async ({ page, register }) => {
  await register("vllm", { hosted: "yes" });
  // The run ends long before this length, but the core cannot know that.
  await page.goto("/#tree?prompt=The+ferry+is+late+today&model=lab:table&beams=2&length=101&max_requests=9999");
  await run(page);
  await expect(page.getByText("This run needs up to 201 requests to a hosted service")).toBeVisible();
  await button(page, "Allow 201 requests").click();
  await expect(page.getByRole("figure")).toBeVisible();
  await finished(page);
  expect(page.url()).not.toContain("max_requests");
  await run(page);
  await expect(button(page, "Allow 201 requests")).toBeVisible();

  await page.goto("/#samples?prompt=The&model=lab:table&count=201&length=1&merge=exact");
  await run(page);
  await button(page, "Allow 201 requests").click();
  await expect(page.locator("footer")).toContainText("ran on vLLM");
  await page.getByRole("button", { name: "Split by" }).click();
  await page.getByRole("combobox", { name: "Split by" }).selectOption("phrase");
  await expect(page.locator("footer")).toContainText("phrase");
  await expect(button(page, "Allow 201 requests")).toHaveCount(0);
});
