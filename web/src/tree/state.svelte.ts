import { streamTree } from "../api/client";
import { exactIds, exactPromptsOf, settingsAt, withExactIds, type ExactPrompt } from "../parts/form/exact-prompts";
import { withoutUnusedChatText, withoutUnusedValues } from "../parts/form/prompts";
import type { Allowance } from "../api/servers";
import { annotationsOf, appliedTo, canLeadTo, requestOf, runOf, withAnnotations } from "./document";
import { defaultTreeRequest, searchOf, withoutAnnotations, type Amendment } from "./request";
import { applyTreeEvent, newTreeRun, type TreeRun } from "./run";
import type { Sequel, TreeDocument, TreeEdit, TreeRequest } from "../api/types";
import { defaultDisplay, type Display } from "./view/display";
import { displayOf, fromTreeFragment, linkToTree, toTreeFragment } from "./address";
import { queryOf, queryOfSettings } from "../parts/state/query";
import { Runner } from "../parts/state/runner.svelte";
import { TreeAnnotator } from "./annotator.svelte";
import type { Link } from "../parts/links/workspace-context";
import { PromptedState, type ViewState } from "../parts/state/view-state.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";

const rememberedRuns = 10;

/** Equal for requests that give the same trees and matches. */
const treesKey = (request: TreeRequest) => toTreeFragment(withoutAnnotations(request));

/** The form, the run and the history, kept in step. */
export class TreeState extends PromptedState implements ViewState {
  form = $state(defaultTreeRequest());
  display = $state.raw(defaultDisplay);
  /** What the address asks for. The form may have been changed since. */
  request = $state.raw<TreeRequest | null>(null);
  readonly runner = new Runner(applyTreeEvent);
  /** Fetches the drawn trees again with other lists or edits. They stay on the screen meanwhile, and if it fails. */
  readonly reviser = new Runner(applyTreeEvent);
  readonly annotator = new TreeAnnotator((change) => this.#keep(change));

  /** The form's edits, and then those that were undone. */
  #timeline = $state.raw<TreeEdit[]>([]);
  #drawn: TreeRequest | null = null;
  /** Lasts as long as the drawn search, and so covers its edits too. */
  #allowance: Allowance = {};
  #refused: Pick<Amendment, "edit" | "list"> | "resume" | null = null;
  /** Of the drawn search, so that undo and redo need no model. */
  #results = $state.raw<{ key: string; run: TreeRun }[]>([]);

  get subject(): string | undefined {
    return this.runner.run?.conditions[0]?.prompt;
  }

  get limits(): string[] {
    const { embedder } = this.form;
    return embedder === defaultTreeRequest().embedder
      ? []
      : [`The form does not show the document’s embedder, ${embedder}.`];
  }

  get exactTokens(): number | null {
    return exactIds(this.exact, this.form)?.flat().length ?? null;
  }

  get busy(): boolean {
    return this.runner.busy || this.reviser.busy;
  }

  get canResume(): boolean {
    return !this.busy && !!this.runner.run?.document?.conditions.some(({ ended }) => ended === "stopped");
  }

  /** A search that was stopped cannot be made again, so its trees go back only as far as the page has had them. */
  get canUndo(): boolean {
    const { edit } = this.form;
    const hasFewer = this.#results.some(({ run }) => run.document && run.document.request.edit.length < edit.length);
    return edit.length > 0 && (hasFewer || this.runner.run?.document?.complete !== false);
  }

  get canRedo(): boolean {
    return this.#timeline.length > this.form.edit.length;
  }

  protected runForm({ replace }: { replace: boolean }): void {
    const asked = () =>
      withExactIds(withoutUnusedValues(withoutUnusedChatText($state.snapshot(this.form))), this.exact);
    // An edit's path leads through the trees of one search.
    if (!this.request || toTreeFragment(searchOf(asked())) !== toTreeFragment(searchOf(this.request))) {
      [this.form.edit, this.#timeline] = [[], []];
    }
    const request = asked();
    this.journal.begin(linkToTree(request, this.display), { replace });
    this.linked = false;
    void this.#start(request);
  }

  override stop(): void {
    super.stop();
    this.reviser.stop();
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
    this.#allowance = allowance;
    if (this.#refused === "resume") this.resume();
    else if (this.#refused) {
      this.#timeline = this.#refused.edit;
      this.amend(this.#refused);
    } else if (this.request) void this.#start(this.request, allowance);
  }

  resume(): void {
    void this.#finishSearch();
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
    if (this.canUndo) this.amend({ edit: this.#timeline.slice(0, this.form.edit.length - 1) });
  }

  redo(): void {
    if (this.canRedo) this.amend({ edit: this.#timeline.slice(0, this.form.edit.length + 1) });
  }

  changeDisplay(changes: Partial<Display>): void {
    this.display = { ...this.display, ...changes };
    this.#rewriteAddress();
  }

  showLink(fragment: string): void {
    const request = fromTreeFragment(fragment);
    this.#fill(request, []);
    this.display = displayOf(queryOf(fragment));
    this.linked = request !== null;
    this.runner.show(null);
  }

  open(document: TreeDocument, settings: ViewSettings): void {
    const [request, run] = [requestOf(document), runOf(document)];
    this.#fill(request, exactPromptsOf(request, document.conditions));
    this.display = displayOf(queryOfSettings(settings.tree));
    this.linked = false;
    this.#drawn = request;
    this.#results = [{ key: treesKey(request), run }];
    this.annotator.found = annotationsOf(document);
    this.runner.show(run);
  }

  protected fillFromLink({ after }: Link): void {
    this.form = { ...defaultTreeRequest(), ...settingsAt(after), prompt: [after.text] };
  }

  protected override setLength(length: number): void {
    this.form.length = [length];
  }

  runAgain(): void {
    if (!this.request) return;
    this.#fill(this.request, exactPromptsOf(this.request, this.runner.run?.document?.conditions ?? []));
    this.run();
  }

  currentDocument(): TreeDocument | null {
    const trees = this.runner.run?.document;
    return trees ? withAnnotations(trees, this.annotator.found) : null;
  }

  settings(): ViewSettings {
    return { tree: this.display };
  }

  #fill(request: TreeRequest | null, exact: ExactPrompt[]): void {
    this.form = structuredClone(request) ?? defaultTreeRequest();
    this.exact = exact;
    if (exact.length) Object.assign(this.form, { prompt: exact.map(({ text }) => text), prompt_token_ids: [] });
    if (!this.form.prompt.length) this.form.prompt = [""];
    this.#timeline = request?.edit ?? [];
    this.#abandon(request);
  }

  #keep(change = { refines: false }): void {
    const document = this.currentDocument();
    if (document) this.journal.keep(document, change);
  }

  #abandon(next: TreeRequest | null): void {
    this.reviser.show(null);
    this.annotator.clear();
    this.#drawn = this.#refused = null;
    this.#allowance = {};
    this.#results = [];
    this.request = next;
  }

  async #start(request: TreeRequest, allowance: Allowance = {}): Promise<void> {
    this.#abandon(request);
    this.#allowance = allowance;
    const run = await this.send((id) => this.#fetch(this.runner, request, id));
    if (run) this.#keep();
    if (run && !run.problem) {
      this.#remember(request, run);
      void this.#catchUp();
    }
  }

  #fetch(runner: TreeState["runner"], request: TreeRequest & Sequel, rescueId?: string): Promise<TreeRun | null> {
    const chatText = { system: request.system, messages: request.messages, prefill: request.prefill };
    return runner.start({ ...newTreeRun, chatText }, (signal) =>
      streamTree({ ...withoutAnnotations(request), ...this.#allowance }, signal, rescueId),
    );
  }

  /** Takes the run as what is drawn. The first is never forgotten, since every other can be made from it. */
  #remember(request: TreeRequest, run: TreeRun): void {
    const all = [...this.#results, { key: treesKey(request), run }];
    this.#results = all.filter((_, index) => index === 0 || index >= all.length - rememberedRuns);
    this.#drawn = request;
  }

  #redraw(request: TreeRequest, run: TreeRun): void {
    this.annotator.clear();
    this.runner.revise(run);
    this.#remember(request, run);
    this.#keep();
  }

  /** Goes on from the trees that lack the fewest of its edits, if there are any. */
  #fromNearest(request: TreeRequest): TreeRequest & Sequel {
    const known = this.#results.flatMap(({ run }) => run.document ?? []).filter((each) => canLeadTo(each, request));
    const nearest = known.sort((one, other) => one.request.edit.length - other.request.edit.length).at(-1);
    return nearest ? appliedTo(nearest, request) : request;
  }

  async #finishSearch(): Promise<void> {
    const drawn = this.#drawn;
    if (!drawn) return;
    this.annotator.cancel();
    const request = { ...this.#fromNearest(drawn), resume: true };
    const run = await this.journal.survivingReload((id) => this.#fetch(this.reviser, request, id));
    if (run?.problem) this.#refused = "resume";
    if (!run || run.problem) return;
    this.#results = [];
    this.#redraw(drawn, run);
    await this.#catchUp();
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
      const run = this.#remembered(request) ?? (await this.#fetch(this.reviser, this.#fromNearest(request)));
      if (!run) return;
      if (run.problem) {
        this.#refused = { edit: request.edit, list: request.list };
        this.#timeline = drawn.edit;
        this.#record({ edit: drawn.edit, list: drawn.list });
      } else this.#redraw(request, run);
    }
    const trees = this.runner.run?.document;
    if (this.request && trees) await this.annotator.fetch({ ...appliedTo(trees, this.request), ...this.#allowance });
  }

  #record(changes: Partial<Amendment>): void {
    const plain = $state.snapshot(changes);
    Object.assign(this.form, plain);
    if (this.request) this.request = { ...this.request, ...plain };
    this.#rewriteAddress();
  }

  #rewriteAddress(): void {
    this.journal.amend(this.request && linkToTree(this.request, this.display));
  }
}
