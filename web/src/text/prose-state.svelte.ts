import { mayNameSpecialTokens } from "../parts/form/exact-prompts";
import { defaultScoreOptions, type ScoreOptions } from "./request";
import { isOnServer } from "../api/servers";
import type { Measure, ScoreDocument } from "../api/types";
import { needsEntropy, type Colouring } from "./layout/measures";
import { allPending, dismissedIn, writePlaces } from "./layout/proof/mistakes";
import { staleFrom } from "./layout/scores";
import { Editor, type EditSize } from "./view/editor.svelte";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { queryOfSettings } from "../parts/state/query";
import type { Link } from "../parts/links/workspace-context";
import { keepDraft } from "../parts/state/draft";
import type { ViewSettings } from "../parts/state/entry.svelte";
import type { Journal } from "../parts/state/journal.svelte";
import { keepChange, withOwnWords } from "./own-words";
import { Scorer } from "./scorer.svelte";
import { excerptOf, limitsOf, type GivenText } from "./document";
import { fromTextFragment, mostModels, readTextForm, toTextFragment } from "./address";

const savingPauseMs = 200;

/** What a history entry holds beside its address and its document, which may be some keys behind. */
interface Typed {
  /** Only while the saved run lacks it. `base` is the version of the run that it was typed into. */
  input?: { text: string; options: ScoreOptions; given: GivenText | null; contextText: string; base?: number };
  allowed?: string[];
}

/** The editor that was typed in last, whose text is the draft. */
let draftOwner: Editor | null = null;

/** Removing more characters than this at a stretch keeps the text before as a version. */
const mostCorrected = 24;

/** Whether one edit has put another text in place of this one, as pasting over it does. */
function isRewrite({ removed, inserted }: EditSize, length: number): boolean {
  const kept = length - inserted;
  return length === 0 || (kept === 0 && removed > 1) || (removed > mostCorrected && removed >= kept);
}

/** The editor's form, its scores and the history, kept in step. */
export class ProseState {
  options = $state(defaultScoreOptions());
  measure = $state<Measure>("unexpectedness");
  threshold = $state(0);
  continuous = $state(false);
  readonly editor = new Editor((size) => this.#edited(size));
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
  #isLoading = false;
  /** How many characters were removed since one was last inserted. */
  #erased = 0;
  /** Whether the last result has text that no mere correction took away. */
  #hasLostText = false;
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

  get isEdited(): boolean {
    return !this.#isCurrent;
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

  get awaitingPermission(): string[] {
    const { model, proofread, masked_model } = this.options;
    const needed = proofread && masked_model && !model.includes(masked_model) ? [...model, masked_model] : model;
    return needed.filter((model) => !this.#allowed.includes(model) && !this.catalog.find(model)?.cached);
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

  proofread(): void {
    Object.assign(this.options, { proofread: true, dictionary: withOwnWords(this.options.dictionary) });
  }

  colourBy(measure: Measure): void {
    [this.measure, this.threshold, this.options.proofread] = [measure, 0, false];
  }

  /** Its marks go at once, and not only when the text has been checked again. */
  learn(word: string): void {
    keepChange("", word);
    const { dictionary } = this.options;
    this.options.dictionary = withOwnWords(dictionary.trim() ? `${dictionary.trimEnd()}\n${word}` : word);
    const { text } = this.editor;
    this.editor.updateProof((proof) => ({
      ...proof,
      found: proof.found.filter(({ from, to }) => text.sliceString(from, to) !== word),
    }));
  }

  /** Pressing Run gives permission to contact the run's model servers, but not to download. */
  run(): void {
    this.allow(this.awaitingPermission.filter(isOnServer));
    this.scorer.configure($state.snapshot(this.options), !this.awaitingPermission.length);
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

  allow(models = this.awaitingPermission): void {
    this.#allowed = [...this.#allowed, ...models];
    this.save();
  }

  /** A name that the user types is run at once. One that the catalog knows to be a download still asks. */
  chooseModels(models: string[]): void {
    const typed = models.filter((model) => !this.options.model.includes(model) && !this.catalog.find(model));
    if (models.length > 1 !== this.options.model.length > 1) this.threshold = 0;
    // Ids mean nothing to another model.
    if (this.exactTokens && String(models) !== String(this.options.model)) this.dropExactTokens();
    this.options.model = models.slice(this.options.proofread ? -1 : -mostModels);
    this.allow(typed);
  }

  /** Starts a new entry in the history, so that Back returns to the text before. */
  openText(text: string, options = $state.snapshot(this.options)): void {
    this.journal.begin("#text", { mayRepeat: false });
    this.#shown = null;
    this.#takeInput({ text, options: { ...options, prompt_token_ids: [] }, given: null, contextText: "" });
    this.editor.view.focus();
    if (text) draftOwner = this.editor;
    this.save();
  }

  showLink(fragment: string): void {
    const { text, measure, threshold, continuous, options } = fromTextFragment(fragment);
    const typed = this.#takeTyped().input;
    const input = typed ?? { text, options, given: null, contextText: "" };
    if (typed?.text) draftOwner = this.editor;
    [this.measure, this.threshold, this.continuous, this.#shown] = [measure, threshold, continuous, null];
    if (this.journal.entry.settings.text) this.#takeColouring(this.journal.entry.settings.text);
    this.#takeInput(input);
    this.#takeDismissed(this.journal.entry.settings.text);
  }

  open(document: ScoreDocument, settings: ViewSettings): void {
    this.#openWithTyped(document, settings);
    this.#takeDismissed(settings.text);
  }

  #openWithTyped(document: ScoreDocument, settings: ViewSettings): void {
    const { input } = this.#takeTyped();
    const { measure, threshold } = document.request;
    this.#takeColouring(settings.text ?? { measure, threshold });
    this.#showText(document);
    if (
      !input ||
      (input.text === this.editor.text.toString() && JSON.stringify(input.options) === this.#shown?.options)
    )
      return;
    const { id, version } = this.journal.entry;
    if (version && input.base !== version) {
      this.journal.begin("#text", { replace: true });
      [this.journal.entry.copyOf, this.#shown] = [id, null];
    }
    draftOwner = this.editor;
    this.#takeInput(input);
  }

  follow({ after, text, tokenIds, inspected }: Link & { to: "text" }): void {
    const context = after.tokenIds ? { prompt_token_ids: after.tokenIds } : { context: after.text, no_space: true };
    const given =
      after.tokenIds && tokenIds?.length
        ? { text: this.editor.view.state.toText(text).toString(), ids: tokenIds }
        : null;
    const options = { ...defaultScoreOptions(), model: [after.model], ...context };
    this.#takeInput({ text, options, given, contextText: after.text });
    this.editor.inspect(inspected + (text[inspected] === " " ? 1 : 0));
    this.allow(options.model);
    this.run();
  }

  runAgain(): void {
    this.journal.begin(null);
    this.#shown = null;
    this.editor.updateScores((scores) => staleFrom(scores, 0));
    this.editor.updateProof(allPending);
    this.allow();
    this.run();
  }

  currentDocument(): ScoreDocument | null {
    return this.#shown && this.#isCurrent ? this.#shown.document : null;
  }

  settings(): ViewSettings {
    const { measure, threshold, continuous } = this;
    const dismissed = writePlaces(this.editor.proof.dismissed);
    return { text: { measure, threshold, continuous, ...(dismissed && { dismissed }) } };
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
    const input = { text, options, given: this.scorer.given, contextText: this.#contextText, base: entry.version };
    const isSafe = this.isAsOpened || (this.#isCurrent && entry.isStored);
    entry.typed = { input: isSafe ? undefined : input, allowed: this.#allowed } satisfies Typed;
    this.journal.amend(this.#link());
    if (draftOwner === this.editor) keepDraft(text ? entry : null);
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

  #takeDismissed(settings: unknown): void {
    this.editor.updateProof((proof, length) => ({ ...proof, dismissed: dismissedIn(settings, length) }));
  }

  #takeInput({ text, options: chosen, given, contextText }: Required<Typed>["input"]): void {
    // A draft may be older than some of the options.
    const options = { ...defaultScoreOptions(), ...chosen };
    if (options.proofread) options.dictionary = withOwnWords(options.dictionary);
    [this.options, this.scorer.given, this.#contextText] = [structuredClone(options), given, contextText];
    this.#load(text);
    this.scorer.configure(options, !this.awaitingPermission.length);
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
    const [{ text }, options] = [this.editor, JSON.stringify(this.options)];
    const refines = options === this.#shown?.options && !this.#hasLostText;
    [this.#shown, this.#hasLostText] = [{ document, text, options, isOpened: false }, false];
    // Writing out a long text's scores takes long enough to be felt while typing.
    this.journal.keep(document, { refines, pauseMs: Math.min(30_000, 2 * savingPauseMs + text.length / 10) });
    this.saveSoon();
  }

  #edited(size: EditSize): void {
    if (this.#isLoading) return;
    const { entry } = this.journal;
    if (entry.document && (entry.deleted || isRewrite(size, this.editor.text.length))) {
      entry.typed = undefined;
      this.journal.begin(this.#link(), { replace: true });
      this.#shown = null;
    }
    // An opened document was checked with the words that were known then.
    if (this.#shown?.isOpened && this.options.proofread) this.proofread();
    // Once for a held Backspace key.
    if (this.#erased <= mostCorrected && this.#erased + size.removed > mostCorrected) this.#hasLostText = true;
    this.#erased = size.inserted ? 0 : this.#erased + size.removed;
    if (size.removed > mostCorrected) this.#hasLostText = true;
    draftOwner = this.editor;
    this.scorer.schedule();
    this.saveSoon();
  }
}
