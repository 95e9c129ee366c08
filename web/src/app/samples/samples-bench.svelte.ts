import { streamGraph, streamSample } from "../../api/client";
import {
  defaultGraphOptions,
  defaultSampleForm,
  onlyAddsPrompts,
  sampleFields,
  toSampleRequest,
  withoutUnusedInput,
  type GraphOptions,
  type SampleForm,
} from "../../api/sample-request";
import { applySamplesEvent, newSamplesRun, type SamplesRun } from "../../api/samples-run";
import { isOnServer, type Allowance } from "../../api/servers";
import { haveSameOutputs } from "../../api/statistics";
import type { Choices, GraphRequest, ImportFile, ImportSummary } from "../../api/types";
import { SampleSelection } from "../../views/samples/selection.svelte";
import type { ModelCatalog } from "../model-catalog.svelte";
import { Runner } from "../runner.svelte";
import { asImportFile, conditionChoices, mostReadableConditions, withGraphOf, type Drawing } from "./drawing";
import { readImportFiles } from "./import-files";
import { fromSamplesFragment, importedNames, toImportFragment, toSamplesFragment } from "./samples-fragment";
import { StatisticsFetcher } from "./statistics-fetcher.svelte";
import { Visits } from "./visits";

export type ImportRequest = Pick<GraphRequest, "column" | "by" | "only"> & { file: ImportFile[] };
type SeededForm = SampleForm & { seed: number };

/** What Back and Forward return to. */
interface Visit {
  sampled: SeededForm | null;
  imported: ImportRequest | null;
  drawing: Drawing;
}

/** Statistics have a request of their own, so that the picture does not wait for them. */
const graphAlone = { no_statistics: true };
const redrawDelayMs = 250;
export const moreOutputs = 30;

/** Drawn here, so that the address has it before the run begins. */
function newSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** The form or the import, the run, its drawing and the browser's history, kept in step. */
export class SamplesBench {
  form = $state(defaultSampleForm());
  graphOptions = $state.raw(defaultGraphOptions());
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
  /** A link filled in the form. It waits for Run, since it could name any model and so start any download. */
  linked = $state(false);
  readonly runner = new Runner(applySamplesEvent);
  readonly selection = new SampleSelection();
  readonly statistics = new StatisticsFetcher();

  #reading = $state(false);
  #redrawTimer = $state.raw<ReturnType<typeof setTimeout>>();
  readonly busy = $derived(this.runner.busy || this.#reading || this.#redrawTimer !== undefined);

  /** The kind of the last request. A new graph must not cancel sampling, nor be taken for a changed import. */
  #task: "sample" | "import" | "redraw" = "sample";
  #drawnImport: ImportRequest | null = null;
  #asked: SeededForm | null = null;
  #visits = new Visits<Visit>();

  constructor(readonly catalog: ModelCatalog) {}

  run(): void {
    const form = withoutUnusedInput($state.snapshot(this.form));
    // With the same seed, the outputs that are already drawn stay as they are.
    const extended = this.sampled && onlyAddsPrompts(form, this.sampled) ? this.sampled : null;
    this.#visitSampled({ ...form, seed: form.seed ?? extended?.seed ?? newSeed() }, extended !== null);
  }

  /** Repeats the run that was refused as too large. */
  allow(allowance: Allowance): void {
    if (this.#asked) void this.#sample(this.#asked, allowance);
  }

  sampleMore(): void {
    if (!this.sampled) return;
    this.form.count = Math.min(this.sampled.count + moreOutputs, sampleFields.count.maximum);
    this.#visitSampled({ ...this.sampled, count: this.form.count }, true);
  }

  async openFiles(files: File[], { adding } = { adding: false }): Promise<void> {
    this.#reading = true;
    const read = await readImportFiles(files);
    this.#reading = false;
    if ("problem" in read) {
      this.fileProblem = read.problem;
      return;
    }
    const earlier = adding ? this.imported : null;
    const file = [...(earlier?.file ?? []), ...read.files];
    // The user has not agreed to a link's embedder.
    if (this.linked) this.graphOptions = { ...this.graphOptions, embedder: sampleFields.embedder.default };
    this.#visits.begin(toImportFragment(file.map(({ name }) => name)), { replace: this.lostFiles.length > 0 });
    this.#clear();
    this.changeImport({ file, column: earlier?.column ?? "", by: earlier?.by ?? [] });
  }

  changeImport(change: Partial<ImportRequest>): void {
    this.imported = { file: [], column: "", by: [], only: [], ...this.imported, ...change };
    void this.#import(this.imported, "import");
  }

  closeImport(): void {
    history.pushState(null, "", "#samples");
    this.#clear();
  }

  /** Waits a moment, since a slider passes through many values. */
  changeGraph(change: Partial<GraphOptions>): void {
    this.graphOptions = { ...this.graphOptions, ...change };
    // Sampling looks for changed options when it ends.
    if (this.runner.busy && this.#task === "sample") return;
    if (this.runner.busy && this.#task === "redraw") this.runner.show(null);
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = setTimeout(() => void this.#redraw(), redrawDelayMs);
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  followAddress(): void {
    const { ranHere, seedWasDrawn, visit } = this.#visits.current();
    const asked = fromSamplesFragment(location.hash);
    this.#clear();
    this.graphOptions = visit?.drawing.options ?? asked?.graph ?? defaultGraphOptions();
    const form = visit?.sampled ?? asked?.form ?? defaultSampleForm();
    const mayRun = ranHere && !form.rows.some((row) => row.model.some(isOnServer));
    this.form = { ...structuredClone(form), seed: seedWasDrawn && (visit || mayRun) ? null : form.seed };
    if (visit) {
      this.sampled = visit.sampled;
      this.imported = visit.imported;
      this.#draw(visit.drawing);
    } else if (!asked) this.lostFiles = importedNames(location.hash);
    else if (mayRun) void this.#sample({ ...form, seed: form.seed ?? newSeed() });
    else this.linked = true;
  }

  #clear(): void {
    this.runner.show(null);
    this.sampled = this.imported = this.drawing = this.summary = this.question = this.fileProblem = null;
    this.lostFiles = [];
    this.linked = false;
    this.#cancelRedraw();
  }

  #cancelRedraw(): void {
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = undefined;
  }

  #visitSampled(form: SeededForm, keepsDrawing: boolean): void {
    const fragment = toSamplesFragment(form, this.graphOptions);
    const replace = this.linked || fragment === location.hash;
    this.#visits.begin(fragment, { replace, seedWasDrawn: this.form.seed === null });
    if (!keepsDrawing) this.#clear();
    void this.#sample(form);
  }

  async #sample(form: SeededForm, allowance: Allowance = {}): Promise<void> {
    this.#asked = form;
    const options = this.graphOptions;
    const request = { ...toSampleRequest(form), ...options, ...graphAlone, ...allowance };
    if (!this.drawing) this.sampled = form;
    const run = await this.#follow("sample", (signal) => streamSample(request, signal));
    if (!run?.document) return;
    this.sampled = form;
    this.#draw({ document: run.document, options });
    if (options !== this.graphOptions) await this.#redraw();
  }

  async #import(request: ImportRequest, task: "import" | "redraw"): Promise<void> {
    const options = this.graphOptions;
    this.question = null;
    const run = await this.#follow(task, (signal) => streamGraph({ ...request, ...options, ...graphAlone }, signal));
    if (run?.problem?.choices) this.#ask(run.problem.choices);
    if (!run?.document || !("imported" in run.document)) return;
    if (!request.only.length && run.document.conditions.length > mostReadableConditions) {
      this.summary = run.document.imported;
      this.#ask(conditionChoices(run.document));
    } else this.#draw({ document: run.document, options });
  }

  async #redraw(): Promise<void> {
    this.#cancelRedraw();
    if (this.imported) return this.#import(this.imported, this.runner.busy ? "import" : "redraw");
    const sampled = this.drawing?.document;
    if (!sampled || "imported" in sampled || !this.sampled) return;
    const options = this.graphOptions;
    const request = { file: [asImportFile(sampled)], seed: this.sampled.seed, ...options, ...graphAlone };
    const reply = (await this.#follow("redraw", (signal) => streamGraph(request, signal)))?.document;
    if (!reply || !("imported" in reply)) return;
    this.#visits.amend(toSamplesFragment(this.sampled, options));
    this.#draw({ document: withGraphOf(sampled, reply), options });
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
    // Even a run that failed or was stopped may have downloaded a model.
    if (run && task === "sample") void this.catalog.refresh();
    return run;
  }

  #ask(question: Choices): void {
    this.question = question;
    this.drawing = null;
  }

  #draw(drawing: Drawing): void {
    // Node ids change with every graph, but a redrawn output keeps its place.
    const sameOutputs =
      this.#task === "redraw" && drawing.document.conditions.length === this.drawing?.document.conditions.length;
    this.selection.nodes = [];
    if (!sameOutputs) this.selection.traced = null;
    if (!haveSameOutputs(drawing.document.conditions, this.drawing?.document.conditions ?? []))
      this.selection.figure = null;
    this.drawing = drawing;
    this.#drawnImport = this.imported;
    this.summary = "imported" in drawing.document ? drawing.document.imported : null;
    this.#visits.remember({ sampled: this.sampled, imported: this.imported, drawing });
  }
}
