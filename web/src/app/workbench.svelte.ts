import { streamTree } from "../api/client";
import { withoutUnusedChatText, withoutUnusedValues } from "../api/prompts";
import { isOnServer, type Allowance } from "../api/servers";
import { defaultRequest, searchOf, withoutAnnotations, type Amendment } from "../api/tree-request";
import { applyEvent, newRun, wasCutShort, type TreeRun } from "../api/tree-run";
import type { TreeEdit, TreeRequest } from "../api/types";
import { defaultDisplay, type Display } from "../views/tree/display";
import { displayOf, fromFragment, toFragment } from "./fragment";
import type { ModelCatalog } from "./model-catalog.svelte";
import { Runner } from "./runner.svelte";
import { TreeAnnotator } from "./tree-annotator.svelte";

const rememberedRuns = 10;

/** Marks the history entries that the user ran here. It survives a reload, and a link cannot carry it. */
const ranHere = "ran here";

/** Equal for requests that give the same trees and matches. */
const treesKey = (request: TreeRequest) => toFragment(withoutAnnotations(request));

/** The form, the run and the browser's history, kept in step. */
export class Workbench {
  form = $state(defaultRequest());
  display = $state.raw(defaultDisplay);
  /** A link filled in the form. It waits for Run, since it could name any model and so start any download. */
  linked = $state(false);
  /** What the address asks for. The form may have been changed since. */
  request = $state.raw<TreeRequest | null>(null);
  readonly runner = new Runner(applyEvent);
  /** Fetches the drawn trees again with other lists or edits. They stay on the screen meanwhile, and if it fails. */
  readonly reviser = new Runner(applyEvent);
  readonly annotator = new TreeAnnotator();

  /** The form's edits, and then those that were undone. */
  #timeline = $state.raw<TreeEdit[]>([]);
  #drawn: TreeRequest | null = null;
  /** Lasts as long as the drawn search, which every list, edit and annotation asks for again. */
  #allowance: Allowance = {};
  #refused: Pick<Amendment, "edit" | "list"> | null = null;
  #results: { key: string; run: TreeRun }[] = [];

  constructor(readonly catalog: ModelCatalog) {}

  get busy(): boolean {
    return this.runner.busy || this.reviser.busy;
  }

  get canRedo(): boolean {
    return this.#timeline.length > this.form.edit.length;
  }

  run(): void {
    const asked = () => withoutUnusedChatText(withoutUnusedValues($state.snapshot(this.form)));
    // An edit's path leads through the trees of one search.
    if (!this.request || toFragment(searchOf(asked())) !== toFragment(searchOf(this.request))) {
      [this.form.edit, this.#timeline] = [[], []];
    }
    const request = asked();
    const fragment = toFragment(request, this.display);
    if (this.linked || fragment === location.hash) history.replaceState(ranHere, "", fragment);
    else history.pushState(ranHere, "", fragment);
    this.linked = false;
    void this.#start(request);
  }

  stop(): void {
    this.runner.stop();
    this.reviser.stop();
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

  runWithChat(chat: TreeRequest["chat"]): void {
    this.form.chat = chat;
    this.run();
  }

  /** Repeats the search or the edit that was refused as too large. */
  allow(allowance: Allowance): void {
    if (this.#refused) {
      this.#allowance = allowance;
      this.#timeline = this.#refused.edit;
      this.amend(this.#refused);
    } else if (this.request) void this.#start(this.request, allowance);
  }

  /** Applies at once to the trees that are drawn, or as soon as they have grown. */
  amend(changes: Partial<Amendment>): void {
    this.#record(changes);
    if (!this.runner.busy) void this.#catchUp();
  }

  edit(edit: TreeEdit): void {
    this.#timeline = [...this.#timeline.slice(0, this.form.edit.length), edit];
    this.amend({ edit: this.#timeline });
  }

  undo(): void {
    if (this.form.edit.length) this.amend({ edit: this.#timeline.slice(0, this.form.edit.length - 1) });
  }

  redo(): void {
    if (this.canRedo) this.amend({ edit: this.#timeline.slice(0, this.form.edit.length + 1) });
  }

  changeDisplay(changes: Partial<Display>): void {
    this.display = { ...this.display, ...changes };
    this.#rewriteAddress();
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  followAddress(): void {
    const request = fromFragment(location.hash);
    const known = request && this.#remembered(request);
    this.form = structuredClone(request) ?? defaultRequest();
    this.display = displayOf(location.hash);
    this.#timeline = request?.edit ?? [];
    // Trees that are remembered need no model, but their annotations may.
    const needsModel = !known || request.keywords || request.sentiment;
    const mayRun = history.state === ranHere && !request?.model.some(isOnServer);
    this.linked = request !== null && needsModel && !mayRun;
    if (request && !known && !this.linked) return void this.#start(request);
    this.#abandon(request);
    this.runner.show(this.linked ? null : (known ?? null));
    if (this.runner.run) this.#drawn = request;
    void this.#catchUp();
  }

  #abandon(next: TreeRequest | null): void {
    this.reviser.show(null);
    this.annotator.clear();
    this.#drawn = this.#refused = null;
    this.#allowance = {};
    this.request = next;
  }

  async #start(request: TreeRequest, allowance: Allowance = {}): Promise<void> {
    this.#abandon(request);
    this.#allowance = allowance;
    const run = await this.#fetch(this.runner, request);
    if (run && !run.problem) {
      this.#drawn = request;
      void this.#catchUp();
    }
    // Even a run that failed or was stopped may have downloaded a model.
    await this.catalog.refresh();
  }

  async #fetch(runner: Workbench["runner"], request: TreeRequest): Promise<TreeRun | null> {
    const chatText = { system: request.system, prefill: request.prefill };
    const run = await runner.start({ ...newRun, chatText }, (signal) =>
      streamTree({ ...withoutAnnotations(request), ...this.#allowance }, signal),
    );
    if (run && !run.problem) this.#results = [...this.#results, { key: treesKey(request), run }].slice(-rememberedRuns);
    return run;
  }

  #remembered(request: TreeRequest): TreeRun | undefined {
    const wanted = treesKey(request);
    return this.#results.findLast(({ key }) => key === wanted)?.run;
  }

  /** Brings what is drawn up to the request. */
  async #catchUp(): Promise<void> {
    const [request, drawn] = [this.request, this.#drawn];
    if (!request || !drawn) return;
    this.reviser.show(null);
    if (treesKey(request) !== treesKey(drawn)) {
      this.annotator.cancel();
      const run = this.#remembered(request) ?? (await this.#fetch(this.reviser, request));
      if (!run) return;
      if (run.problem) {
        this.#refused = { edit: request.edit, list: request.list };
        this.#timeline = drawn.edit;
        this.#record({ edit: drawn.edit, list: drawn.list });
      } else {
        this.annotator.clear();
        this.runner.revise(run);
        this.#drawn = request;
      }
    }
    // The server would finish a stopped search first, and so describe other trees.
    if (this.request && this.runner.run && !wasCutShort(this.runner.run))
      await this.annotator.fetch({ ...this.request, ...this.#allowance });
  }

  #record(changes: Partial<Amendment>): void {
    const plain = $state.snapshot(changes);
    Object.assign(this.form, plain);
    if (this.request) this.request = { ...this.request, ...plain };
    this.#rewriteAddress();
  }

  #rewriteAddress(): void {
    // A reply can come after the user has gone to another tab.
    if (!this.request || !fromFragment(location.hash)) return;
    history.replaceState(history.state, "", toFragment(this.request, this.display));
  }
}
