import { defaultScoreOptions } from "../../api/score-request";
import { isOnServer } from "../../api/servers";
import type { Measure } from "../../api/types";
import { needsEntropy, type Colouring } from "../../layout/text/measures";
import { Editor } from "../../views/text/editor.svelte";
import type { ModelCatalog } from "../model-catalog.svelte";
import { viewOf } from "../views";
import { Scorer } from "./scorer.svelte";
import { readTextFile } from "../text-file";
import { fromTextFragment, mostModels, toTextFragment } from "./text-fragment";

const savingPauseMs = 200;

/** What a history entry holds beside its address. It survives a reload, and a link cannot carry it. */
interface Entry {
  text?: string;
  allowed?: string[];
}

/** The Text view's form, its scores and the browser's history, kept in step. */
export class TextBench {
  options = $state(defaultScoreOptions());
  measure = $state<Measure>("unexpectedness");
  threshold = $state(0);
  fileProblem = $state<string | null>(null);
  readonly editor = new Editor(() => this.#edited());
  readonly scorer = new Scorer(
    this.editor,
    () => void this.catalog.refresh(),
    (model) => this.catalog.servers.mayCharge(model),
  );

  /** Models that the user has agreed to run, although that may download them. */
  #allowed = $state.raw<string[]>([]);
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly catalog: ModelCatalog) {}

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
    if (this.options.model.length > 1) return { scale: "difference", threshold: this.threshold };
    if (this.lacksEntropy && needsEntropy(this.measure)) return { scale: "surprisal", threshold: 0 };
    return { scale: this.measure, threshold: this.threshold };
  }

  setThreshold(threshold: number): void {
    const { scale } = this.colouring;
    if (scale !== "difference") this.measure = scale;
    this.threshold = threshold;
  }

  /** Running is leave to contact the servers, but not to download. */
  run(): void {
    this.allow(this.awaitingLeave.filter(isOnServer));
    if (!this.awaitingLeave.length) this.scorer.configure($state.snapshot(this.options));
    this.scorer.run();
  }

  allow(models = this.awaitingLeave): void {
    this.#allowed = [...this.#allowed, ...models];
    this.save();
  }

  /** A name that the user types is run at once. One that the catalog knows to be a download still asks. */
  chooseModels(models: string[]): void {
    const typed = models.filter((model) => !this.options.model.includes(model) && !this.catalog.find(model));
    if (models.length > 1 !== this.options.model.length > 1) this.threshold = 0;
    this.options.model = models.slice(-mostModels);
    this.allow(typed);
  }

  /** Starts a new entry in the history, so that Back returns to the text before. */
  open(text: string, measure = this.measure): void {
    this.save();
    history.pushState(null, "");
    if (measure !== this.measure) this.threshold = 0;
    this.measure = measure;
    this.editor.load(text);
    this.editor.view.focus();
    this.save();
  }

  async openFile(file: File): Promise<void> {
    const result = await readTextFile(file);
    this.fileProblem = "problem" in result ? result.problem : null;
    if ("text" in result) this.open(result.text);
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  followAddress(): void {
    const { text, measure, threshold, options } = fromTextFragment(location.hash);
    const entry = (history.state ?? {}) as Entry;
    this.#allowed = [...this.#allowed, ...(entry.allowed ?? []).filter((model) => !this.#allowed.includes(model))];
    // No address may contact a server, even one that was in use a moment ago.
    this.#allowed = this.#allowed.filter((model) => !isOnServer(model));
    this.options = options;
    this.measure = measure;
    this.threshold = threshold;
    this.editor.load(entry.text ?? text);
  }

  /** Browsers limit how often the history may be written, and a write while the page unloads is too late for a reload. */
  saveSoon(): void {
    this.#pause ??= setTimeout(() => this.save(), savingPauseMs);
  }

  save(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    if (viewOf(location.hash) !== "text") return;
    const text = this.editor.text.toString();
    const fragment = toTextFragment({ text, measure: this.measure, threshold: this.threshold, options: this.options });
    history.replaceState({ text, allowed: this.#allowed } satisfies Entry, "", fragment);
  }

  #edited(): void {
    this.fileProblem = null;
    this.scorer.schedule();
    this.saveSoon();
  }
}
