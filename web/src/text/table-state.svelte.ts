import { streamScore } from "../api/client";
import { changeRun } from "../api/history";
import { recorded } from "../api/fields";
import { defaultScoreOptions, sentOptions, type ScoreOptions } from "./request";
import type { Allowance } from "../api/servers";
import { applyTableEvent, newTableRun, outlineTable, type TableOutline } from "./table-run";
import type { ScoreDocument, ScoreRequest, Sequel } from "../api/types";
import { tableOf, type ColumnRoles, type ScoredTable } from "./layout/table/rows";
import { readDisplay, type TableDisplay } from "./view/table/display";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { Runner } from "../parts/state/runner.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";
import type { Journal } from "../parts/state/journal.svelte";

const savingPauseMs = 200;

/** Where the rows come from. Only a document has any but `table`. */
type Source = Pick<ScoreDocument["request"], "table" | "text" | "vary" | "vary_table">;

const noSource: Source = { table: "", text: [], vary: {}, vary_table: "" };

/** A table that has not been scored, as a history entry holds it. */
export interface OpenedTable {
  name: string;
  content: string;
  options: ScoreOptions;
  /** Kept if the table has these columns. */
  roles?: ColumnRoles;
}

interface Result {
  document: ScoreDocument;
  table: ScoredTable;
  /** The form that it answers, as JSON. */
  form: string;
}

/** A table, the choice of its columns, its run and the history, kept in step. */
export class TableState {
  name = $state("");
  options = $state(defaultScoreOptions());
  roles = $state<ColumnRoles>({ column: "", context_column: "", region_column: "" });
  source = $state.raw(noSource);
  outline = $state.raw<TableOutline | null>(null);
  /** Why the content is not a table. */
  readingProblem = $state<string | null>(null);
  /** It stays while another run is under way, and if that fails. */
  result = $state.raw<Result | null>(null);
  display = $state.raw<TableDisplay | null>(null);
  /** How many rows the run has to score, counting each once for each model. */
  workload = $state(0);
  readonly runner = new Runner(applyTableEvent);

  #pause: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;
  #unnamedRun: string | null = null;
  #asked: { request: ScoreRequest & Sequel; form: string } | null = null;

  constructor(
    readonly catalog: ModelCatalog,
    private readonly journal: Journal,
  ) {}

  get columns(): string[] {
    return this.outline?.columns ?? (this.source.table ? (this.result?.table.columns ?? []) : []);
  }

  get rowCount(): number {
    return this.outline?.row_count ?? this.result?.table.rows.length ?? 0;
  }

  get limits(): string[] {
    const conditions = this.result?.document.conditions ?? [];
    return conditions.some(({ suggestions }) => suggestions?.length) ? ["Its recorded suggestions are not shown."] : [];
  }

  get isChanged(): boolean {
    return this.result !== null && this.result.form !== this.#form;
  }

  get #form(): string {
    return JSON.stringify([this.options, this.roles]);
  }

  /** Asks the program for the columns, which needs no model. */
  async read({ name, content, options, roles }: OpenedTable): Promise<void> {
    [this.name, this.source, this.options] = [name, { ...noSource, table: content }, structuredClone(options)];
    if (roles) this.roles = { ...roles };
    this.save();
    const reply = await outlineTable(content);
    this.readingProblem = "error" in reply ? reply.error.message : null;
    if ("error" in reply) return;
    const { columns, column, context_column, region_column } = reply;
    const named = [this.roles.column, ...[this.roles.context_column, this.roles.region_column].filter(Boolean)];
    if (!named.every((name) => columns.includes(name))) this.roles = { column, context_column, region_column };
    this.outline = reply;
  }

  open(document: ScoreDocument, settings: ViewSettings): void {
    const { name } = (settings.text ?? {}) as { name?: unknown };
    const { origin } = this.journal.entry;
    const table = tableOf(document);
    this.name = typeof name === "string" ? name : origin && "file" in origin ? origin.file : "";
    this.source = recorded(document.request, noSource);
    this.options = recorded(document.request, defaultScoreOptions());
    if (this.source.table) this.roles = { ...table.roles };
    this.result = { document, table, form: this.#form };
    this.display = readDisplay(settings.text, table, document.request);
  }

  async run(): Promise<void> {
    if (this.readingProblem) return;
    const request = { ...this.source, ...sentOptions($state.snapshot(this.options)), ...this.roles };
    // The program takes only one of them.
    if (request.context_column) request.context = "";
    this.workload = this.rowCount * request.model.length;
    this.#asked = { request, form: this.#form };
    await this.send();
  }

  async resume(): Promise<void> {
    if (!this.result) return;
    const { document, form } = this.result;
    this.workload = document.conditions.filter(({ summary }) => summary.logprob === null).length;
    this.#asked = { request: { ...document.request, max_requests: undefined, earlier: document, resume: true }, form };
    await this.send();
  }

  /** Sends the last request, or repeats it after it was refused as too large. */
  async send(allowance: Allowance = {}): Promise<void> {
    if (!this.#asked) return;
    const { request, form } = this.#asked;
    const run = await this.journal.survivingReload((id) =>
      this.runner.start(newTableRun, (signal) => streamScore({ ...request, ...allowance }, signal, id)),
    );
    if (run?.document) this.#keep(run.document, form, { isNew: !request.resume });
    // Even a run that failed or was stopped may have downloaded a model.
    await this.catalog.refresh();
  }

  changeDisplay(change: Partial<TableDisplay>): void {
    if (this.display) this.display = { ...this.display, ...change };
    this.saveSoon();
  }

  settings(): ViewSettings {
    return { text: { ...this.display, name: this.name } };
  }

  /** Browsers limit how often the history may be written, and a held arrow key would exceed that. */
  saveSoon(): void {
    this.#pause ??= setTimeout(() => this.save(), savingPauseMs);
  }

  save(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    if (this.#isClosed) return;
    const { name, source, options, roles } = this;
    const table: OpenedTable = { name, content: source.table, ...$state.snapshot({ options, roles }) };
    this.journal.entry.typed = this.result ? undefined : { table };
    this.journal.amend();
  }

  /** A document does not know its file, so the history would list it by its first row. Call it once the run is saved. */
  nameRun(): void {
    const { id } = this.journal.entry;
    if (id === this.#unnamedRun && this.name) void changeRun(id, { name: this.name });
    this.#unnamedRun = null;
  }

  /** The history's entry is another's from now on. */
  close(): void {
    this.#isClosed = true;
    this.runner.show(null);
  }

  #keep(document: ScoreDocument, form: string, { isNew }: { isNew: boolean }): void {
    const table = tableOf(document);
    const before = this.result;
    if (before) this.save();
    const { models, hasRegions } = table;
    const figure = before?.table.hasRegions === hasRegions ? this.display?.figure : null;
    // After the comparisons of the others with it comes the first model alone.
    const forModels =
      String(before?.table.models) === String(models) ? {} : { reading: models.length - 1, threshold: 0 };
    const kept = { measure: "surprisal", ...this.display, figure, ...forModels };
    this.result = { document, table, form };
    this.display = readDisplay(kept, table, document.request);
    if (before && isNew) this.journal.begin(null);
    this.journal.entry.typed = undefined;
    this.journal.keep(document);
    if (isNew) this.#unnamedRun = this.journal.entry.id;
  }
}
