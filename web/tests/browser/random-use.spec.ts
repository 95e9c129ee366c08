// Presses whatever is on the screen, in a seeded order. `./run stress page` does so for ten minutes.
import { expect, type Locator, type Page } from "@playwright/test";
import { toAnswersFragment } from "../../src/answers/address";
import { defaultAnswersRequest } from "../../src/answers/request";
import { examples } from "./examples-table";
import { tinyModel } from "./fixtures";
import { expectAccessible } from "./measure-page";
import { drop, runId, test } from "./own-server";
import { openSampleLink } from "./samples-page";
import { seeded } from "./seeded";
import { openText } from "./text-page";
import { growTree, run } from "./tree-page";

const seconds = Number(process.env.RANDOM_USE_SECONDS ?? 0);
const firstSeed = Number(process.env.RANDOM_USE_SEED ?? 1);
const stepsInWalk = seconds ? 40 : 12;

const words = ["the", "cat sat", "<PH>", "a|b", "東京", "مرحبا", "<b>&", " ", "1,000"];
const keys = ["Escape", "ArrowRight", "ArrowDown", "Tab", "Control+z", "Control+Enter", "Alt+ArrowDown"];
const table = "item,kind,text\n1,a,The cat sat.\n1,b,The cats sat.\n2,a,A dog ran.\n2,b,Dogs ran.";
/** These would name a server or a model to fetch, open a file chooser, or discard work on purpose. */
const avoided = /^(Servers…|Model|Open…|Open files|Open a (file|list)|Delete)$|^(Download|Load|Run again)|files/;
const avoidedFields = /model|embedder|classifier|device|engine/i;

const starts: Record<string, (page: Page) => Promise<unknown>> = {
  text: (page) => openText(page, "The cat sat on the mat.\nIt was tired."),
  tree: (page) => growTree(page, { prompt: ["The <PH> sat"], vary: { PH: ["cat", "dog"] } }),
  samples: (page) => openSampleLink(page).then(() => run(page)),
  async answers(page) {
    const request = { prompt: ["He saw the", "She saw the"], answer: ["cat", "dog|hound"], model: [tinyModel] };
    await page.goto(toAnswersFragment({ ...defaultAnswersRequest(), ...request }));
    await run(page);
  },
};

/** In the topmost layer, since the rest cannot be pressed or would only close it. */
async function controls(page: Page): Promise<Locator> {
  const layer = page.locator("dialog:modal, :popover-open").last();
  const kinds = "button, input, select, textarea, summary, [role=option], [contenteditable=true], nav a, dialog a";
  return ((await layer.count()) ? layer : page.locator("body")).locator(`:is(${kinds}):visible:not(:disabled)`);
}

async function useControl(page: Page, random: () => number): Promise<string> {
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  // Otherwise most of a walk would be spent in the first large menu.
  const leavesLayer = random() < 0.3 && (await page.locator("dialog:modal, :popover-open").count()) > 0;
  const all = await controls(page);
  const found = await all.evaluateAll((elements) =>
    elements.map((element, index) => {
      const {
        type = "",
        labels,
        length = 0,
      } = element as { type?: string; labels?: Element[] | null; length?: number };
      const name = element.ariaLabel ?? labels?.[0]?.textContent ?? element.getAttribute("title") ?? "";
      const kind = element.matches("[contenteditable]") ? "text" : (element.role ?? type);
      return { index, kind, length, names: [name.trim(), element.textContent.trim().slice(0, 40)] };
    }),
  );
  // A picture has hundreds of options, which would crowd out its controls.
  const wantsOption = random() < 0.25 && found.some(({ kind }) => kind === "option");
  const allowed = found.filter(
    ({ kind, names }) =>
      (kind === "option") === wantsOption &&
      !names.some((name) => avoided.test(name)) &&
      (["button", "option"].includes(kind) || !avoidedFields.test(names[0] ?? "")),
  );
  const chosen = pick(allowed);
  if (!chosen || leavesLayer) return page.keyboard.press("Escape").then(() => "Escape");
  const [control, options] = [all.nth(chosen.index), { timeout: 500 }];
  const act = () => {
    if (chosen.kind === "range") return control.press(pick(["Home", "End", "ArrowLeft", "ArrowRight"]) ?? "", options);
    if (chosen.kind === "number") return control.fill(String(Math.floor(random() * 5)), options);
    if (chosen.kind === "select-one")
      return control.selectOption({ index: Math.floor(random() * chosen.length) }, options);
    if (/^(text|textarea|search)$/.test(chosen.kind)) return control.pressSequentially(pick(words) ?? "", options);
    return control.click({ ...options, clickCount: random() < 0.1 ? 2 : 1 });
  };
  // A control may be covered, or be replaced while a result arrives.
  await act().catch(() => undefined);
  return `${chosen.kind} ${chosen.names.join(" ")}`;
}

test.describe.configure({ mode: "parallel" });

// Two workers each take two views in turn.
for (const [number, [view, start]] of Object.entries(starts).entries()) {
  test(`random use from ${view} logs no error, loses no run and stays accessible`, async ({ page, faults }) => {
    test.setTimeout((seconds + 180) * 1000);
    const end = Date.now() + (seconds * 1000) / 2;
    const saved = new Set<string>();
    page.on("response", (reply) => reply.status() >= 500 && faults.push(`${reply.status()} from ${reply.url()}`));
    let seed = firstSeed;
    do {
      const random = seeded(4 * seed + number);
      const log: string[] = [];
      const own = examples.filter((example) => example.view === view);
      await page.goto("about:blank");
      if (seed % 2 === 1) await start(page);
      else await page.goto(`#example/${own[Math.floor(random() * own.length)]?.name ?? ""}`);
      for (let step = 1; step <= stepsInWalk; step++) {
        await page.getByRole("banner", { includeHidden: true }).waitFor();
        const [chance, key] = [random(), keys[Math.floor(random() * keys.length)] ?? ""];
        if (chance < 0.02) await page.reload().then(() => log.push("reload"));
        else if (chance < 0.04) await drop(page, "items.csv", table).then(() => log.push("drop"));
        else if (chance < 0.22) await page.keyboard.press(key).then(() => log.push(key));
        else log.push(await useControl(page, random));
        if ((await page.locator("[data-saving]").textContent()) === "Saved") saved.add(runId(page));
        const where = `Seed ${seed}, after ${log.join("; ")}`;
        // The browser logs a request that the program refuses, as it should refuse an empty prompt.
        expect(
          faults.filter((fault) => !fault.includes("status of 4")),
          where,
        ).toEqual([]);
        if (step % 10 === 0) await expectAccessible(page, where);
      }
      seed++;
    } while (Date.now() < end);
    saved.delete("");
    expect(saved.size).toBeGreaterThan(0);
    for (const id of saved) expect((await page.request.post("api/history/load", { data: { id } })).status()).toBe(200);
    if (seconds) console.log(`${view}: ${(seed - firstSeed) * stepsInWalk} steps, ${saved.size} saved runs`);
  });
}
