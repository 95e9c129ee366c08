import { streamGraph, streamSample } from "../api/client";
import { settingsAt } from "../parts/form/exact-prompts";
import { recorded } from "../api/fields";
import { formOf, samplingOf } from "./document";
import {
  defaultGraphOptions,
  defaultRow,
  defaultSampleForm,
  sampleFields,
  withoutUnusedInput,
  type GraphOptions,
  type SampleForm,
} from "./request";
import { applySamplesEvent, newSamplesRun, type SamplesRun } from "./run";
import type { Allowance } from "../api/servers";
import { haveSameOutputs, noMeasures } from "./statistics";
import type { Choices, ImportSummary } from "../api/types";
import { defaultSamplesDisplay, readSamplesDisplay, type SamplesDisplay } from "./view/display";
import { SampleSelection } from "./view/selection.svelte";
import type { Journal } from "../parts/state/journal.svelte";
import { fitsAddress, queryOfSettings } from "../parts/state/query";
import { Runner } from "../parts/state/runner.svelte";
import type { Link } from "../parts/links/workspace-context";
import { PromptedState, type ViewState } from "../parts/state/view-state.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";
import {
  asImportFile,
  asNamedFile,
  conditionChoices,
  mostReadableConditions,
  withGraphOf,
  type Drawing,
} from "./drawing";
import { readImportFiles, type ImportRequest } from "./import-files";
import { fromSamplesFragment, importedNames, toImportFragment, toSamplesFragment } from "./address";
import { StatisticsFetcher } from "./statistics-fetcher.svelte";
import { withoutSelection } from "../study/display";
import {
  exactTokenCount,
  restudied,
  resumed,
  samplingOfForm,
  withForkTested,
  withMoreOutputs,
  type Sampled,
  type Sampling,
  type SeededForm,
} from "./sampling";
import { defaultImportStudy, studyOfReopened } from "./study-options";

/** The files of the imports that are still in memory, so that their columns can be changed after Back. */
const importSources = new WeakMap<object, ImportRequest>();

/** Statistics have a request of their own, so that the picture does not wait for them. */
const graphAlone = { no_statistics: true };
const redrawDelayMs = 250;
/** Another graph of outputs that are already saved has the processor before the history does. */
const afterDrawing = { pauseMs: 150 };

/** The form or the import, the run, its drawing and the history, kept in step. */
export class SamplesState extends PromptedState implements ViewState {
  form = $state(defaultSampleForm());
  limits = $state.raw<string[]>([]);
  graphOptions = $state.raw(defaultGraphOptions());
  display = $state.raw(defaultSamplesDisplay);
  /** The outputs come from one of these two. */
  sampled = $state.raw<SeededForm | null>(null);
  imported = $state.raw<ImportRequest | null>(null);
  /** Stays while the next graph of the same source is fetched. */
  drawing = $state.raw<Drawing | null>(null);
  summary = $state.raw<ImportSummary | null>(null);
  /** What the user must choose before the import can be drawn. */
  question = $state.raw<Choices | null>(null);
  fileProblem = $state<string | null>(null);
  /** The address names files that the page no longer has. */
  lostFiles = $state.raw<string[]>([]);
  readonly runner = new Runner(applySamplesEvent);
  readonly selection = new SampleSelection();
  readonly statistics = new StatisticsFetcher(() => this.#keep({ refines: !this.#keptStatistics }));

  #reading = $state(false);
  #redrawTimer = $state.raw<ReturnType<typeof setTimeout>>();
  readonly busy = $derived(this.runner.busy || this.#reading || this.#redrawTimer !== undefined);

  /** The kind of the last request. A new graph must not cancel sampling, nor be taken for a changed import. */
  #task: "sample" | "import" | "redraw" = "sample";
  #drawnImport: ImportRequest | null = null;
  #asked: Sampling | null = null;
  /** An import that came from a document, and so has its outputs but not its files. */
  #reopenedImport: ImportRequest | null = null;
  #seedWasTyped = false;
  #keptStatistics = false;

  get subject(): string | undefined {
    return this.imported?.file[0]?.name ?? this.sampled?.rows[0]?.prompt;
  }

  get exactTokens(): number | null {
    return exactTokenCount(this.form, this.exact) || null;
  }

  get canResume(): boolean {
    return !!this.sampled && this.drawing?.document.complete === false && !this.busy;
  }

  get #drawnSamples(): Sampled | null {
    const [form, document] = [this.sampled, this.drawing?.document];
    return form && document && !("imported" in document) ? { form, document } : null;
  }

  get #typed(): SampleForm {
    return withoutUnusedInput($state.snapshot(this.form));
  }

  get #restudied(): Sampling | null {
    return this.#drawnSamples && restudied(this.#drawnSamples, this.#typed, this.exact);
  }

  applyStudy(): void {
    if (this.#restudied) this.run();
  }

  protected runForm({ replace }: { replace: boolean }): void {
    const sampling = this.#restudied ?? samplingOfForm(this.#typed, this.exact, this.sampled, this.drawing?.document);
    this.#visitSampled(sampling, { replace });
  }

  /** Repeats the run that was refused as too large. */
  allow(allowance: Allowance): void {
    if (this.#asked) void this.#sample(this.#asked, allowance);
  }

  sampleMore(): void {
    if (!this.#drawnSamples) return;
    const sampling = withMoreOutputs(this.#drawnSamples);
    this.form.count = sampling.form.count;
    this.#visitSampled(sampling);
  }

  resume(): void {
    if (this.#drawnSamples) void this.#sample(resumed(this.#drawnSamples));
  }

  /** New samples need a model, and options that can judge them. */
  get canTestForks(): boolean {
    const request = this.#drawnSamples?.document.request;
    return !!request && !recorded(request, { own_outcome: [] }).own_outcome.length;
  }

  testFork(number: number): void {
    if (this.#drawnSamples) void this.#sample(withForkTested(this.#drawnSamples, number));
  }

  settled(): Promise<void> {
    return this.statistics.settled();
  }

  /** With `adding`, they join the files that are open, or else the outputs that were sampled. */
  async openFiles(files: File[], { adding } = { adding: false }): Promise<void> {
    this.#reading = true;
    const read = await readImportFiles(files);
    this.#reading = false;
    if ("problem" in read) {
      this.fileProblem = read.problem;
      return;
    }
    const earlier = adding ? this.imported : null;
    const sampled = adding && !earlier && this.drawing ? [asNamedFile(this.drawing.document)] : [];
    const file = [...(earlier?.file ?? sampled), ...read.files];
    // The user has not agreed to a link's embedder.
    if (this.linked) this.graphOptions = { ...this.graphOptions, embedder: sampleFields.embedder.default };
    this.journal.begin(toImportFragment(file.map(({ name }) => name)), {
      replace: this.lostFiles.length > 0,
      mayRepeat: false,
    });
    this.#clear();
    this.changeImport({
      ...(earlier && recorded(earlier, defaultImportStudy())),
      file,
      column: earlier?.column ?? "",
      by: earlier?.by ?? [],
      per_file: earlier?.per_file ?? [],
    });
  }

  changeImport(change: Partial<ImportRequest>): void {
    // The saved run is all that is left of the conditions which this may leave out.
    if (this.imported && this.imported === this.#reopenedImport) this.journal.begin(null);
    // Outcomes that a function gave go by the outputs' places, which another choice of conditions changes.
    const stale = change.only && { own_outcome: [] };
    this.imported = { file: [], column: "", by: [], per_file: [], only: [], ...this.imported, ...stale, ...change };
    void this.#import(this.imported, "import");
  }

  closeImport(): void {
    this.journal.begin("#samples");
    this.#clear();
  }

  /** One that overtakes another waits a moment, since a slider passes through many values. */
  changeGraph(change: Partial<GraphOptions>): void {
    this.graphOptions = { ...this.graphOptions, ...change };
    // Sampling looks for changed options when it ends.
    if (this.runner.busy && this.#task === "sample") return;
    const isInSeries = this.runner.busy || this.#redrawTimer !== undefined;
    if (this.runner.busy && this.#task === "redraw") this.runner.show(null);
    clearTimeout(this.#redrawTimer);
    const timer = (this.#redrawTimer = setTimeout(() => void this.#redraw(), redrawDelayMs));
    // Even a timer of no length would let a frame be drawn first.
    queueMicrotask(() => {
      if (!isInSeries && timer === this.#redrawTimer) void this.#redraw();
    });
  }

  changeDisplay(changes: Partial<SamplesDisplay>): void {
    this.display = { ...this.display, ...changes };
    this.journal.amend();
  }

  showLink(fragment: string): void {
    const asked = fromSamplesFragment(fragment);
    this.#clear();
    this.graphOptions = asked?.graph ?? defaultGraphOptions();
    this.form = asked?.form ?? defaultSampleForm();
    this.exact = [];
    this.linked = asked !== null;
    if (!asked) this.lostFiles = importedNames(fragment);
  }

  open(document: Drawing["document"], settings: ViewSettings): void {
    this.#clear();
    this.#task = "import";
    this.#seedWasTyped = queryOfSettings(settings.samples).get("seedWasTyped") === "true";
    this.display = readSamplesDisplay(settings.samples);
    this.graphOptions = recorded(document.request, defaultGraphOptions());
    if ("imported" in document) {
      const source = importSources.get(document.graph);
      const name = document.request.file.map((file) => file.name).join(", ") || undefined;
      const only = document.conditions.map(({ label }) => label);
      this.imported = source ?? {
        file: [asImportFile(document, name)],
        column: "",
        by: [],
        per_file: [],
        only,
        ...studyOfReopened(document),
      };
      this.#reopenedImport = source ? null : this.imported;
      if (!source && (document.imported.columns.length > 1 || document.imported.groups.length > only.length))
        this.limits = [
          "Only the outputs that were drawn are kept. To choose other columns or conditions, open the files again.",
        ];
    } else {
      const { form, exact, whole } = formOf(document);
      this.sampled = {
        ...form,
        seed: form.seed ?? 0,
        request: samplingOf(document, 0),
        hasLink: whole && !exact.length,
      };
      this.form = { ...structuredClone(form), seed: this.#seedWasTyped ? form.seed : null };
      this.exact = exact;
      if (!whole)
        this.limits = ["The form cannot give each condition its own count or values, so Run asks for something else."];
    }
    const drawing = { document, options: this.graphOptions };
    this.statistics.adopt(drawing);
    this.#draw(drawing);
  }

  protected fillFromLink({ after }: Link): void {
    this.form.rows = [{ ...defaultRow(), ...settingsAt(after), prompt: after.text }];
  }

  protected override setLength(length: number): void {
    for (const row of this.form.rows) row.length = length;
  }

  runAgain(): void {
    if (this.sampled) this.#visitSampled({ form: this.sampled, sequel: {}, keepsDrawing: false });
  }

  currentDocument(): Drawing["document"] | null {
    return this.drawing && this.statistics.wholeDocument(this.drawing);
  }

  /** The options of the graph are in the document's request. */
  settings(): ViewSettings {
    return { samples: { ...this.display, seedWasTyped: this.#seedWasTyped } };
  }

  #keep(change: Parameters<Journal["keep"]>[1] = {}): void {
    const document = this.currentDocument();
    if (document) this.journal.keep(document, change);
    this.#keptStatistics = !!document?.statistics;
  }

  #linkTo({ rows, vary, vary_table, count, seed, engine, device, study, hasLink }: SeededForm): string | null {
    const form = { rows, vary, vary_table, count, seed, engine, device, study };
    return hasLink && fitsAddress(vary_table) ? toSamplesFragment(form, this.graphOptions) : null;
  }

  #clear(): void {
    this.runner.show(null);
    this.sampled = this.imported = this.drawing = this.summary = this.question = this.fileProblem = null;
    this.lostFiles = [];
    this.limits = [];
    this.linked = false;
    this.#cancelRedraw();
  }

  #cancelRedraw(): void {
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = undefined;
  }

  #visitSampled(sampling: Sampling, { replace } = { replace: false }): void {
    this.#seedWasTyped = this.form.seed !== null;
    this.journal.begin(this.#linkTo(sampling.form), { replace });
    if (!sampling.keepsDrawing) this.#clear();
    void this.#sample(sampling);
  }

  async #sample(sampling: Sampling, allowance: Allowance = {}): Promise<void> {
    this.#asked = sampling;
    const { form, sequel } = sampling;
    const options = this.graphOptions;
    const request = { ...form.request, ...options, ...graphAlone, ...sequel, ...allowance };
    if (!this.drawing) this.sampled = form;
    const run = await this.send((id) => this.#follow("sample", (signal) => streamSample(request, signal, id)));
    if (!run?.document) return;
    this.sampled = form;
    // A fork's test is answered where it was asked.
    if (sequel.resume && form.request.test_fork?.length) this.#draw({ document: run.document, options });
    else this.#drawAnew({ document: run.document, options });
    this.#keep();
    if (options !== this.graphOptions) await this.#redraw();
  }

  async #import(request: ImportRequest, task: "import" | "redraw"): Promise<void> {
    const options = this.graphOptions;
    this.question = null;
    const run = await this.#follow(task, (signal) => streamGraph({ ...request, ...options, ...graphAlone }, signal));
    if (run?.problem?.choices) this.#ask(run.problem.choices);
    if (!run?.document || !("imported" in run.document)) return;
    if (!run.document.study && !request.only.length && run.document.conditions.length > mostReadableConditions) {
      this.summary = run.document.imported;
      this.#ask(conditionChoices(run.document));
    } else {
      importSources.set(run.document.graph, request);
      if (task === "redraw") this.#draw({ document: run.document, options });
      else this.#drawAnew({ document: run.document, options });
      this.#keep(task === "redraw" ? afterDrawing : {});
    }
  }

  async #redraw(): Promise<void> {
    this.#cancelRedraw();
    if (this.imported && this.imported !== this.#reopenedImport)
      return this.#import(this.imported, this.runner.busy ? "import" : "redraw");
    const outputs = this.drawing?.document;
    if (!outputs) return;
    const options = this.graphOptions;
    const tokenizer = "imported" in outputs ? { model: outputs.request.model } : {};
    const request = {
      file: [asImportFile(outputs)],
      seed: outputs.request.seed ?? 0,
      ...tokenizer,
      ...options,
      ...graphAlone,
    };
    const reply = (await this.#follow("redraw", (signal) => streamGraph(request, signal)))?.document;
    if (!reply || !("imported" in reply)) return;
    this.#draw({ document: withGraphOf(outputs, reply), options });
    this.#keep(afterDrawing);
    if (this.sampled) this.journal.amend(this.#linkTo(this.sampled));
  }

  async #follow(
    task: "sample" | "import" | "redraw",
    stream: Parameters<typeof this.runner.start>[1],
  ): Promise<SamplesRun | null> {
    this.#cancelRedraw();
    this.#task = task;
    this.fileProblem = null;
    const run = await this.runner.start(newSamplesRun, stream);
    // The controls go back to what is drawn.
    if (run?.problem?.code === "cancelled" && this.drawing) {
      this.graphOptions = this.drawing.options;
      this.imported = this.#drawnImport;
    }
    return run;
  }

  #ask(question: Choices): void {
    this.question = question;
    this.drawing = null;
  }

  /** For other outputs or another study, and not just another graph of the same. */
  #drawAnew(drawing: Drawing): void {
    const measures = recorded(drawing.document.request, noMeasures());
    if (drawing.document.study || Object.values(measures).flat().length) this.statistics.measures = measures;
    const layout = drawing.document.outline && !this.drawing ? null : this.display.layout;
    this.display = { ...this.display, layout, study: withoutSelection(this.display.study) };
    this.#draw(drawing);
  }

  #draw(drawing: Drawing): void {
    // Node ids change with every graph, but a redrawn output keeps its place.
    const sameOutputs =
      this.#task === "redraw" && drawing.document.conditions.length === this.drawing?.document.conditions.length;
    this.selection.nodes = [];
    this.selection.passage = null;
    // An outline opens by itself.
    if (this.drawing && drawing.document.outline && !this.drawing.document.outline)
      this.display = { ...this.display, layout: null };
    if (!sameOutputs) this.selection.traced = null;
    if (!haveSameOutputs(drawing.document.conditions, this.drawing?.document.conditions ?? []))
      this.selection.figure = null;
    this.drawing = drawing;
    this.#drawnImport = this.imported;
    this.summary = "imported" in drawing.document ? drawing.document.imported : null;
    if (this.summary && this.imported === this.#reopenedImport)
      this.summary = { ...this.summary, columns: [], groups: this.summary.groups.filter(({ chosen }) => chosen) };
  }
}
