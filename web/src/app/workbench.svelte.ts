import { streamTree } from "../api/client";
import { withoutUnusedChatText, withoutUnusedValues } from "../api/prompts";
import { defaultRequest } from "../api/tree-request";
import { applyEvent, newRun, type TreeRun } from "../api/tree-run";
import type { TreeRequest } from "../api/types";
import { fromFragment, toFragment } from "./fragment";
import type { ModelCatalog } from "./model-catalog.svelte";
import { Runner } from "./runner.svelte";

const rememberedRuns = 10;

/** Marks the history entries that the user ran here. It survives a reload, and a link cannot carry it. */
const ranHere = "ran here";

/** The form, the run and the browser's history, kept in step. */
export class Workbench {
  form = $state(defaultRequest());
  /** A link filled in the form. It waits for Run, since it could name any model and so start any download. */
  linked = $state(false);
  readonly runner = new Runner(applyEvent);

  #results: { fragment: string; run: TreeRun }[] = [];

  constructor(readonly catalog: ModelCatalog) {}

  run(): void {
    const request = withoutUnusedChatText(withoutUnusedValues($state.snapshot(this.form)));
    const fragment = toFragment(request);
    if (this.linked || fragment === location.hash) history.replaceState(ranHere, "", fragment);
    else history.pushState(ranHere, "", fragment);
    this.linked = false;
    void this.#start(request, fragment);
  }

  runExample(example: Partial<TreeRequest>): void {
    this.form = { ...defaultRequest(), model: this.form.model, ...example };
    this.run();
  }

  /** Trims only text that the model continues: a space at the end of a user's turn does no harm. */
  trimAndRun(texts: { prompts: boolean; prefill: boolean }): void {
    const trim = (text: string) => text.replace(/ +$/, "");
    if (texts.prompts) this.form.prompt = this.form.prompt.map(trim);
    if (texts.prefill) this.form.prefill = trim(this.form.prefill);
    this.run();
  }

  /** `auto`, so that a model with no template can still be compared or chosen next. */
  runAsChat(): void {
    this.form.chat = "auto";
    this.run();
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  followAddress(): void {
    const request = fromFragment(location.hash);
    const result = this.#results.findLast(({ fragment }) => fragment === location.hash);
    this.form = request ?? defaultRequest();
    this.linked = request !== null && !result && history.state !== ranHere;
    if (request && !result && !this.linked) void this.#start(request, location.hash);
    else this.runner.show(result?.run ?? null);
  }

  async #start(request: TreeRequest, fragment: string): Promise<void> {
    const chatText = { system: request.system, prefill: request.prefill };
    const run = await this.runner.start({ ...newRun, chatText }, (signal) => streamTree(request, signal));
    if (run) this.#results = [...this.#results, { fragment, run }].slice(-rememberedRuns);
    // Even a run that failed or was stopped may have downloaded a model.
    await this.catalog.refresh();
  }
}
