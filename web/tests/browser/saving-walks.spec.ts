// Seeded walks through all that can endanger saved work. The model is a list of what was ever shown as saved.
import { expect, type Page } from "@playwright/test";
import { isDeepStrictEqual } from "node:util";
import { defaultAnswersRequest } from "../../src/answers/request";
import type { AnyDocument } from "../../src/api/types";
import { toAnswersFragment } from "../../src/answers/address";
import { openExportMenu } from "./export-page";
import { tinyModel } from "./fixtures";
import { arriveAt, button, panel, runs, test, type Own } from "./own-server";
import { openSampleLink } from "./samples-page";
import { seeded } from "./seeded";
import { editor, openText } from "./text-page";
import { forceAtRoot, growTree, promptField, run, toggleColour } from "./tree-page";

const [walks, steps] = [Number(process.env.SAVING_WALKS ?? 1), Number(process.env.SAVING_STEPS ?? 18)];

const changeNames = ["type", "paste", "option", "edit"] as const;
type Change = (typeof changeNames)[number];
type Action = (page: Page, word: string) => Promise<unknown>;

const letter = (word: string) => `Dear Ann, we saw ${word} at the ferry. Yours ever, Bo`;

const prompting: Record<"type" | "paste", Action> = {
  type: async (page, word) => {
    await promptField(page).fill(`${(await promptField(page).inputValue()).slice(-20)} ${word}`);
    await run(page);
  },
  paste: async (page, word) => {
    await promptField(page).fill(`We saw ${word}`);
    await run(page);
  },
};

const views: Record<string, Record<Change | "begin", Action>> = {
  text: {
    begin: (page, word) => openText(page, letter(word)),
    type: async (page, word) => {
      await editor(page).press("Control+End");
      await page.keyboard.insertText(` ${word}`);
    },
    paste: async (page, word) => {
      await editor(page).press("Control+a");
      await page.keyboard.insertText(letter(word));
    },
    option: async (page, word) => {
      await page.getByTitle("Options", { exact: true }).click();
      await page.getByRole("textbox", { name: "Context" }).fill(`${word}\n`);
      await page.keyboard.press("Escape");
    },
    edit: async (page, word) => {
      await editor(page).press("Control+Home");
      for (let left = 25; left > 0; left--) await page.keyboard.press("Shift+ArrowRight");
      await page.keyboard.insertText(`It was not at all like ${word} when`);
    },
  },
  tree: {
    begin: (page, word) => growTree(page, { prompt: [word], length: [3] }),
    ...prompting,
    option: (page) => toggleColour(page, "Keywords"),
    edit: (page, word) => forceAtRoot(page, word),
  },
  samples: {
    begin: (page, word) => openSampleLink(page, { prompt: word, length: 3 }, 3).then(() => run(page)),
    ...prompting,
    option: async (page) => {
      await page.getByRole("button", { name: "Split by" }).click();
      const split = page.getByRole("combobox", { name: "Split by" });
      await split.selectOption((await split.inputValue()) === "word" ? "token" : "word");
      await page.keyboard.press("Escape");
    },
    edit: async (page, word) => {
      await page.getByTitle("Count a phrase of your own").click();
      await page.getByRole("textbox", { name: "What to count" }).fill(word);
      await page.keyboard.press("Enter");
    },
  },
  answers: {
    begin: async (page, word) => {
      await page.goto(
        toAnswersFragment({ ...defaultAnswersRequest(), model: [tinyModel], prompt: [word], answer: ["fox"] }),
      );
      await run(page);
    },
    ...prompting,
    async option(page) {
      await page.getByTitle("Options", { exact: true }).click();
      await page.getByLabel("Also after a and an").click();
      await run(page);
    },
    edit: (page, word) =>
      page
        .getByRole("textbox", { name: "Candidates" })
        .fill(`fox\n${word}`)
        .then(() => run(page)),
  },
};

const header = (page: Page) => page.locator("[data-saving]");

async function settle(page: Page): Promise<void> {
  await expect(page.getByRole("main")).toBeVisible();
  // Longer than the pauses after which the page scores, redraws and writes its address.
  await page.waitForTimeout(300);
  for (const name of ["Load and score", "Try again", "Save again"]) {
    if (await button(page, name).isVisible())
      await button(page, name)
        .dispatchEvent("click", {}, { timeout: 500 })
        .catch(() => null);
  }
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expect(header(page)).not.toHaveText("Saving…");
}

/** What the page would export, which never comes from the history. Null if its input has no result. */
async function onScreen(page: Page): Promise<AnyDocument | null> {
  await openExportMenu(page);
  const menu = page.getByRole("dialog", { name: "Export" });
  const sent: AnyDocument[] = [];
  await page.route("**/api/export", (route) => {
    sent.push((route.request().postDataJSON() as { document: AnyDocument }).document);
    return route.abort();
  });
  await menu.getByRole("button", { name: /^JSON/ }).click();
  await expect(menu.getByRole("alert")).toBeVisible();
  await page.unroute("**/api/export");
  await page.keyboard.press("Escape");
  return sent[0] ?? null;
}

/** Its request and what it found. Keywords only add to a tree, so one with them stands for the same without. */
function covers(stored: AnyDocument, shown: AnyDocument): boolean {
  const essence = ({ request, conditions }: AnyDocument) => {
    const adds = shown.kind === "tree" && !shown.request.keywords ? { keywords: null } : {};
    return { request: { ...request, ...adds }, conditions: conditions.map((each) => ({ ...each, ...adds })) };
  };
  return isDeepStrictEqual(essence(stored), essence(shown));
}

async function everythingStored(own: Own): Promise<AnyDocument[]> {
  const ask = async <Reply>(route: string, body: object) => {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    return (await (await fetch(`${own.url}api/history/${route}`, options)).json()) as Reply;
  };
  const documents: AnyDocument[] = [];
  for (const { id } of (await ask<{ runs: { id: string }[] }>("list", { limit: 1000 })).runs) {
    const { versions = [] } = await ask<{ versions?: { version: number }[] }>("versions", { id });
    for (const { version } of [{ version: undefined }, ...versions])
      documents.push((await ask<{ document: AnyDocument }>("load", { id, version })).document);
  }
  return documents;
}

interface Promised {
  document: AnyDocument;
  /** The tab that made it, for as long as its sitting lasts and nothing was pinned. */
  sitting: Page | null;
  isReplaced: boolean;
}

test.describe.configure({ mode: "parallel" });

for (const [view, actions] of Object.entries(views)) {
  for (let seed = 1; seed <= walks; seed++) {
    test(`${view}, walk ${seed}: whatever was shown as saved can still be reached`, async ({ page, own }) => {
      test.setTimeout(steps * 15_000);
      const random = seeded(seed + view.length);
      const shuffled = <Item>(items: readonly Item[]) =>
        items
          .map((item) => ({ item, key: random() }))
          .sort((a, b) => a.key - b.key)
          .map(({ item }) => item);
      const promised: Promised[] = [];
      const shownIn = new Map<Page, Promised | undefined>();
      const log: string[] = [];
      let [tab, other] = [page, null as Page | null];

      async function observe(): Promise<void> {
        await settle(tab);
        if ((await header(tab).textContent()) !== "Saved") return;
        const document = await onScreen(tab);
        if (!document) throw new Error(`The header says Saved of input that has no result, after ${log.join(", ")}.`);
        const known = promised.find((each) => isDeepStrictEqual(each.document, document));
        shownIn.set(tab, known ?? promised[promised.push({ document, sitting: tab, isReplaced: false }) - 1]);
      }

      async function change(name: Change): Promise<void> {
        // A run that failed in an outage has left nothing to change.
        const hasResult = view === "text" || (await tab.locator("[data-picture]").count()) > 0;
        const before = shownIn.get(tab);
        if (view === "text" && name === "type" && before?.sitting === tab) before.isReplaced = true;
        if (name !== "type") shownIn.delete(tab);
        log.push(name);
        await actions[hasResult ? name : "paste"](tab, `w${log.length}`);
      }

      function endSitting(): void {
        for (const each of promised) if (each.sitting === tab) each.sitting = null;
      }

      const moves: (() => Promise<void>)[] = [
        ...changeNames.map((name) => () => change(name)),
        async () => {
          log.push("pin");
          await button(tab, "History").click();
          const pin = runs(tab)
            .filter({ has: tab.locator("[aria-current=true]") })
            .getByRole("button", { name: "Pin", pressed: false });
          await expect(runs(tab).first()).toBeVisible();
          if (await pin.count()) {
            await pin.click();
            await expect(pin).toHaveCount(0);
            endSitting();
          }
          await tab.keyboard.press("Escape");
          await expect(panel(tab)).toBeHidden();
        },
        async () => {
          log.push("reload");
          endSitting();
          await tab.reload();
        },
        async () => {
          log.push("other tab");
          const next = other ?? (await page.context().newPage());
          if (!other) await next.goto(tab.url());
          [tab, other] = [next, tab];
          await tab.bringToFront();
          await observe();
          await change(shuffled(changeNames)[0] ?? "type");
        },
        () =>
          own.restart(async () => {
            log.push("outage");
            await change(shuffled(changeNames)[0] ?? "type");
            await observe();
          }),
        async () => {
          log.push("restart");
          endSitting();
          await own.restart();
          await arriveAt(tab, view === "text" ? "/" : tab.url());
        },
      ];

      await actions.begin(page, "w0");
      if (view === "text") await change("type");
      await observe();
      for (let step = 0, deck = shuffled(moves); step < steps; step++) {
        // Dealt from a deck, so that a short walk has every move.
        if (!deck.length) deck = shuffled(moves);
        await deck.pop()?.();
        await observe();
        const lost = async () => {
          const stored = await everythingStored(own);
          const isLost = ({ document, isReplaced }: Promised) =>
            !isReplaced && !stored.some((each) => covers(each, document));
          return promised.filter(isLost).map(({ document }) => document.request);
        };
        expect(await lost(), `Lost after ${log.join(", ")}`).toEqual([]);
      }
      expect(promised.length).toBeGreaterThan(steps / 4);
    });
  }
}
