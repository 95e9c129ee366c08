import { mayNameSpecialTokens } from "../../api/exact-prompts";
import { saveDraft } from "../../api/history";
import { defaultScoreOptions, type ScoreOptions } from "../../api/score-request";
import { isOnServer } from "../../api/servers";
import type { Measure, ScoreDocument } from "../../api/types";
import { needsEntropy, type Colouring } from "../../layout/text/measures";
import { staleFrom } from "../../layout/text/scores";
import { Editor } from "../../views/text/editor.svelte";
import type { ModelCatalog } from "../model-catalog.svelte";
import { queryOfSettings } from "../query";
import type { Link } from "../../links/workspace-context";
import type { ViewSettings } from "../workspace/entry.svelte";
import type { Journal } from "../workspace/journal.svelte";
import { Saving } from "../workspace/saving.svelte";
import { Scorer } from "./scorer.svelte";
import { excerptOf, limitsOf, type GivenText } from "./text-document";
import { fromTextFragment, mostModels, readTextForm, toTextFragment } from "./text-fragment";

const savingPauseMs = 200;

/** What a history entry holds beside its address and its document, which may be some keys behind. */
interface Typed {
  input?: { text: string; options: ScoreOptions; given: GivenText | null; contextText: string };
  allowed?: string[];
}

/** There is one draft, whichever bench was typed in last. */
let draft: object | null = null;
const draftSaving = new Saving(() => saveDraft(draft));

/** Whether one edit has put another text in place of this one, as pasting over it does. */
function isRewrite(before: Editor["text"], after: Editor["text"]): boolean {
  const ends = (text: Editor["text"]) => [text.sliceString(0, 8), text.sliceString(Math.max(0, text.length - 8))];
  return after.length === 0 || (before.length > 16 && ends(before).every((end, side) => end !== ends(after)[side]));
}

/** The editor's form, its scores and the history, kept in step. */
export class ProseBench {
  options = $state(defaultScoreOptions());
  measure = $state<Measure>("unexpectedness");
  threshold = $state(0);
  continuous = $state(false);
  readonly editor = new Editor(() => this.#edited());
  readonly scorer = new Scorer(this.editor, {
    onloaded: () => void this.catalog.refresh(),
    onscored: (document) => this.#keep(document),
    mayCharge: (model) => this.catalog.servers.mayCharge(model),
  });

  /** The document that the scores came with, and what it was for. */
  #shown = $state.raw<{ document: ScoreDocument; text: Editor["text"]; options: string; isOpened: boolean } | null>(
    null,
  );
  /** What the context's ids spell. */
  #contextText = "";
  #textBefore = this.editor.text;
  #isLoading = false;
  #draftIsDue = false;
  #wasTypedIn = false;
  /** Models that the user has agreed to run, although that may download them. */
  #allowed = $state.raw<string[]>([]);
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly catalog: ModelCatalog,
    readonly journal: Journal,
  ) {}

  get subject(): string {
    return this.editor.text.sliceString(0, 60);
  }

  /** An opened document asks nothing of a model until it is changed. */
  get isAsOpened(): boolean {
    return !!this.#shown?.isOpened && this.#isCurrent;
  }

  get limits(): string[] {
    return this.#shown?.isOpened ? limitsOf(this.#shown.document) : [];
  }

  /** The ids that are sent as they came. Null if there are none. */
  get exactTokens(): { count: number; withText: boolean } | null {
    const { given } = this.scorer;
    const own =
      given?.text.length === this.editor.text.length && given.text === this.editor.text.toString()
        ? given.ids.length
        : 0;
    const count = this.options.prompt_token_ids.length + own;
    return count ? { count, withText: own > 0 } : null;
  }

  get #isCurrent(): boolean {
    return this.#shown?.text === this.editor.text && this.#shown.options === JSON.stringify(this.options);
  }

  get awaitingLeave(): string[] {
    return this.options.model.filter((model) => !this.#allowed.includes(model) && !this.catalog.find(model)?.cached);
  }

  get hosted(): string[] {
    return this.options.model.filter((model) => this.catalog.servers.mayCharge(model));
  }

  get lacksEntropy(): boolean {
    return this.options.model.some(isOnServer);
  }

  /** The chosen measure is kept, and returns with a model that has it. */
  get colouring(): Colouring {
    const { threshold, continuous } = this;
    if (this.options.model.length > 1) return { scale: "difference", threshold, continuous };
    if (this.lacksEntropy && needsEntropy(this.measure)) return { scale: "surprisal", threshold: 0, continuous };
    return { scale: this.measure, threshold, continuous };
  }

  changeScale({ threshold, continuous = this.continuous }: Partial<Omit<Colouring, "scale">>): void {
    this.continuous = continuous;
    if (threshold === undefined) return;
    const { scale } = this.colouring;
    if (scale !== "difference") this.measure = scale;
    this.threshold = threshold;
  }

  /** Running is leave to contact the servers, but not to download. */
  run(): void {
    this.allow(this.awaitingLeave.filter(isOnServer));
    this.scorer.configure($state.snapshot(this.options), !this.awaitingLeave.length);
    this.scorer.run();
  }

  stop(): void {
    this.scorer.stop();
  }

  /** The context stays, as text. */
  dropExactTokens(): void {
    this.scorer.given = null;
    if (this.options.prompt_token_ids.length) {
      // It has any start token in it.
      const special = this.options.special || mayNameSpecialTokens(this.#contextText);
      this.options = {
        ...this.options,
        prompt_token_ids: [],
        context: this.#contextText,
        no_space: true,
        start: "none",
        special,
      };
    } else this.scorer.schedule();
  }

  allow(models = this.awaitingLeave): void {
    this.#allowed = [...this.#allowed, ...models];
    this.save();
  }

  /** A name that the user types is run at once. One that the catalog knows to be a download still asks. */
  chooseModels(models: string[]): void {
    const typed = models.filter((model) => !this.options.model.includes(model) && !this.catalog.find(model));
    if (models.length > 1 !== this.options.model.length > 1) this.threshold = 0;
    // Ids mean nothing to another model.
    if (this.exactTokens && String(models) !== String(this.options.model)) this.dropExactTokens();
    this.options.model = models.slice(-mostModels);
    this.allow(typed);
  }

  /** Starts a new entry in the history, so that Back returns to the text before. */
  openText(text: string, options = $state.snapshot(this.options)): void {
    this.journal.begin("#text", { mayRepeat: false });
    this.#shown = null;
    this.#takeInput({ text, options: { ...options, prompt_token_ids: [] }, given: null, contextText: "" });
    this.editor.view.focus();
    this.#draftIsDue = this.#wasTypedIn = true;
    this.save();
  }

  showLink(fragment: string): void {
    const { text, measure, threshold, continuous, options } = fromTextFragment(fragment);
    const { input = { text, options, given: null, contextText: "" } } = this.#takeTyped();
    [this.measure, this.threshold, this.continuous, this.#shown] = [measure, threshold, continuous, null];
    if (this.journal.entry.settings.text) this.#takeColouring(this.journal.entry.settings.text);
    this.#takeInput(input);
  }

  open(document: ScoreDocument, settings: ViewSettings): void {
    const { input } = this.#takeTyped();
    const { measure, threshold } = document.request;
    this.#takeColouring(settings.text ?? { measure, threshold });
    this.#showText(document);
    if (input) this.#takeInput(input);
  }

  follow({ after, text, tokenIds }: Link & { to: "text" }): void {
    const context = after.tokenIds ? { prompt_token_ids: after.tokenIds } : { context: after.text, no_space: true };
    const given =
      after.tokenIds && tokenIds?.length
        ? { text: this.editor.view.state.toText(text).toString(), ids: tokenIds }
        : null;
    const options = { ...defaultScoreOptions(), model: [after.model], ...context };
    this.#takeInput({ text, options, given, contextText: after.text });
    this.allow(options.model);
    this.run();
  }

  runAgain(): void {
    this.journal.begin(null);
    this.#shown = null;
    this.editor.updateScores((scores) => staleFrom(scores, 0));
    this.allow();
    this.run();
  }

  currentDocument(): ScoreDocument | null {
    return this.#shown && this.#isCurrent ? this.#shown.document : null;
  }

  settings(): ViewSettings {
    const { measure, threshold, continuous } = this;
    return { text: { measure, threshold, continuous } };
  }

  /** While a table has the history's entry, nothing may be written into it. */
  suspend(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.scorer.stop();
  }

  /** Browsers limit how often the history may be written, and a write while the page unloads is too late for a reload. */
  saveSoon(): void {
    this.#pause ??= setTimeout(() => this.save(), savingPauseMs);
  }

  save(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    const { entry } = this.journal;
    const [text, options] = [this.editor.text.toString(), $state.snapshot(this.options)];
    const input = { text, options, given: this.scorer.given, contextText: this.#contextText };
    entry.typed = { input: this.isAsOpened ? undefined : input, allowed: this.#allowed } satisfies Typed;
    this.journal.amend(this.#link());
    if (!this.#draftIsDue) return;
    this.#draftIsDue = false;
    draft = text ? { fragment: entry.address, mark: entry.mark } : null;
    draftSaving.request();
  }

  #link(): string | null {
    if (this.exactTokens) return null;
    const { measure, threshold, continuous, options } = this;
    return toTextFragment({ text: this.editor.text.toString(), measure, threshold, continuous, options });
  }

  #takeTyped(): Typed {
    const typed: Typed = this.journal.entry.typed ?? {};
    // No address may contact a server, even one that was in use a moment ago.
    const added = (typed.allowed ?? []).filter((model) => !this.#allowed.includes(model));
    this.#allowed = [...this.#allowed, ...added].filter((model) => !isOnServer(model));
    return typed;
  }

  #takeColouring(settings: unknown): void {
    const { measure, threshold, continuous } = readTextForm(queryOfSettings(settings));
    [this.measure, this.threshold, this.continuous] = [measure, threshold, continuous];
  }

  #takeInput({ text, options, given, contextText }: Required<Typed>["input"]): void {
    [this.options, this.scorer.given, this.#contextText] = [structuredClone(options), given, contextText];
    this.#load(text);
    this.scorer.configure(options, !this.awaitingLeave.length);
    if (!this.isAsOpened) this.scorer.schedule();
  }

  #showText(document: ScoreDocument): void {
    const excerpt = excerptOf(document);
    this.options = structuredClone(excerpt.options);
    this.#contextText = excerpt.document.conditions[0]?.context ?? "";
    this.#load(excerpt.text);
    this.scorer.show(excerpt);
    this.#shown = { document, text: this.editor.text, options: JSON.stringify(excerpt.options), isOpened: true };
  }

  #load(text: string): void {
    this.#isLoading = true;
    this.editor.load(text);
    this.#isLoading = false;
  }

  #keep(document: ScoreDocument): void {
    if (this.limits.length) this.journal.begin(this.#link());
    const { text } = this.editor;
    this.#shown = { document, text, options: JSON.stringify(this.options), isOpened: false };
    const hadAddress = this.journal.entry.isKept;
    // Writing out a long text's scores takes long enough to be felt while typing.
    this.journal.keep(document, Math.min(30_000, 2 * savingPauseMs + text.length / 10));
    // The draft names its run, so that typing goes on in it after a restart.
    if (!hadAddress && this.#wasTypedIn) this.#draftIsDue = true;
    this.saveSoon();
  }

  #edited(): void {
    const before = this.#textBefore;
    this.#textBefore = this.editor.text;
    if (this.#isLoading) return;
    // The run that was saved must not be overwritten by another text.
    if (this.journal.entry.document && isRewrite(before, this.editor.text)) {
      this.journal.begin(this.#link(), { replace: true });
      this.#shown = null;
    }
    this.#draftIsDue = this.#wasTypedIn = true;
    this.scorer.schedule();
    this.saveSoon();
  }
}
