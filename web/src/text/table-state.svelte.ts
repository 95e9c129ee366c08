import { streamScore } from "../api/client";
import { changeRun } from "../api/history";
import { recorded } from "../api/fields";
import { defaultScoreOptions, sentOptions, type ScoreOptions } from "./request";
import type { Allowance } from "../api/servers";
import {
  applyTableEvent,
  newTableRun,
  noRoles,
  outlineTable,
  scoredFields,
  tableFields,
  type TableOutline,
  type TableRoles,
} from "./table-run";
import type { Choices, Problem, ScoreDocument, ScoreRequest, Sequel } from "../api/types";
import { tableOf, textColumnsOf, type ScoredTable } from "./layout/table/rows";
import { readDisplay, type TableDisplay } from "./view/table/display";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { Runner } from "../parts/state/runner.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";
import type { Journal } from "../parts/state/journal.svelte";
import { conversationsOf, systemsOf } from "../parts/form/conversations";
import { withoutSelection } from "../study/display";
import { defaultStudyOptions, type StudyOptions } from "../study/options";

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
  roles?: TableRoles;
  study?: StudyOptions;
}

/** As JSON. */
interface Form {
  scoring: string;
  study: string;
}

interface Result {
  document: ScoreDocument;
  table: ScoredTable;
  /** The form that it answers. */
  form: Form;
}

/** A table, the choice of its columns, its run and the history, kept in step. */
export class TableState {
  name = $state("");
  options = $state(defaultScoreOptions());
  roles = $state(noRoles());
  study = $state.raw(defaultStudyOptions());
  source = $state.raw(noSource);
  outline = $state.raw<TableOutline | null>(null);
  /** Why the content is not a table. */
  readingProblem = $state<string | null>(null);
  /** What must be chosen before the table can be scored. */
  question = $state.raw<Problem | null>(null);
  /** It stays while another run is under way, and if that fails. */
  result = $state.raw<Result | null>(null);
  display = $state.raw<TableDisplay | null>(null);
  /** How many rows the run has to score, counting each once for each model. */
  workload = $state(0);
  readonly runner = new Runner(applyTableEvent);

  #pause: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;
  /** The roles that the program last looked at, as JSON. */
  #checked: string | null = null;
  #unnamedRun: string | null = null;
  #asked: { request: ScoreRequest & Sequel; form: Form } | null = null;

  constructor(
    readonly catalog: ModelCatalog,
    private readonly journal: Journal,
  ) {}

  get columns(): string[] {
    return this.outline?.columns ?? (this.source.table ? (this.result?.table.columns ?? []) : []);
  }

  get rowCount(): number {
    return this.outline?.row_count ?? this.result?.table.sourceRowCount ?? 0;
  }

  get limits(): string[] {
    const conditions = this.result?.document.conditions ?? [];
    return conditions.some(({ suggestions }) => suggestions?.length) ? ["Its recorded suggestions are not shown."] : [];
  }

  get isChanged(): boolean {
    return this.result !== null && JSON.stringify(this.result.form) !== JSON.stringify(this.#form);
  }

  get #form(): Form {
    return { scoring: JSON.stringify([this.options, this.roles]), study: JSON.stringify(this.study) };
  }

  /** The document whose scores still hold, if only the study has been changed. */
  get #rescored(): ScoreDocument | undefined {
    const { document, form } = this.result ?? {};
    return document?.complete && form?.scoring === this.#form.scoring && this.isChanged ? document : undefined;
  }

  /** Asks the program for the columns, which needs no model. */
  async read({ name, content, options, roles, study }: OpenedTable): Promise<void> {
    [this.name, this.source, this.options] = [name, { ...noSource, table: content }, structuredClone(options)];
    if (roles) this.roles = { ...noRoles(), ...roles };
    if (study) this.study = study;
    this.save();
    await this.#findRoles();
    const { item, by, correlate } = this.study;
    const fits = [item, ...by, ...correlate].every((column) => !column || this.columns.includes(column));
    if (!fits) this.study = defaultStudyOptions();
  }

  /** After a change of the roles, which may settle a question or raise one. */
  async check(): Promise<void> {
    const roles = JSON.stringify(this.roles);
    if (this.#checked === null || roles === this.#checked) return;
    const isOtherHeader = this.roles.header !== (JSON.parse(this.#checked) as TableRoles).header;
    this.#checked = roles;
    if (isOtherHeader) return this.#findRoles();
    const reply = await outlineTable({ table: this.source.table, ...tableFields(this.roles) });
    if (roles === this.#checked) this.#ask("error" in reply ? null : reply.question);
  }

  answer(field: string, { value, values = [] }: Choices["options"][number]): void {
    const [context_column = "", column = this.roles.column] = values;
    const changes = { join_by: { join_by: values, region_column: "" }, context_column: { context_column, column } };
    Object.assign(this.roles, field in changes ? changes[field as keyof typeof changes] : { [field]: value });
    this.question = null;
  }

  /** The menu of texts is its own question. */
  #ask(problem: Problem | null): void {
    this.question = problem?.choices && problem.choices.field !== "column" ? problem : null;
  }

  /** Keeps the roles that the form has, if the table has their columns. */
  async #findRoles(): Promise<void> {
    const { header, column, also, context_column, region_column, join_by } = this.roles;
    const reply = await outlineTable({ table: this.source.table, header });
    if (header !== this.roles.header) return;
    this.#ask("error" in reply ? reply.error : reply.question);
    this.readingProblem = "error" in reply && !this.question ? reply.error.message : null;
    this.outline = "error" in reply ? null : reply;
    const named = [
      column,
      ...[...also, context_column, region_column, ...join_by].filter((name) => name && name !== "*"),
    ];
    const keepsRoles = named.every((name) => this.outline?.columns.includes(name));
    if (!keepsRoles) {
      const { column = "", text_columns = [], context_column = "", region_column = "" } = this.outline ?? {};
      this.roles = { ...noRoles(), header, column, also: text_columns.slice(1), context_column, region_column };
    }
    this.#checked = JSON.stringify(keepsRoles ? { header } : this.roles);
    await this.check();
  }

  open(document: ScoreDocument, settings: ViewSettings): void {
    const { name } = (settings.text ?? {}) as { name?: unknown };
    const { origin } = this.journal.entry;
    const table = tableOf(document);
    this.name = typeof name === "string" ? name : origin && "file" in origin ? origin.file : "";
    this.source = recorded(document.request, noSource);
    this.options = recorded(document.request, defaultScoreOptions());
    const { header, join_by, region_mark } = recorded(document.request, noRoles());
    const also = textColumnsOf(document.request).slice(1);
    const pairs = !!document.request.good;
    this.roles = { ...noRoles(), ...(this.source.table && table.roles), also, pairs, header, join_by, region_mark };
    this.study = recorded(document.request, defaultStudyOptions());
    this.result = { document, table, form: this.#form };
    this.display = readDisplay(settings.text, table, document.request);
  }

  async run(): Promise<void> {
    if (this.readingProblem ?? this.question) return;
    const request = {
      ...this.source,
      ...sentOptions($state.snapshot(this.options)),
      ...scoredFields($state.snapshot(this.roles)),
      ...this.study,
      earlier: this.#rescored,
    };
    // The program takes only one of them.
    if (request.context_column) request.context = "";
    const texts = this.rowCount * (1 + this.roles.also.length);
    this.workload = texts * request.model.length * systemsOf(request).length * conversationsOf(request).length;
    this.#asked = { request, form: this.#form };
    await this.send();
  }

  changeRoles(roles: TableRoles): void {
    // Pairs come in thousands, and each token's alternatives would be most of their document.
    if (roles.pairs && !this.roles.pairs) this.options.top = 0;
    this.roles = roles;
  }

  applyStudy(): void {
    if (this.#rescored) void this.run();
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
    if (run?.problem?.choices && run.problem.choices.field in this.roles) this.#ask(run.problem);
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
    const { name, source, options, roles, study } = this;
    const table: OpenedTable = {
      name,
      content: source.table,
      study,
      ...$state.snapshot({ options, roles: this.question ? undefined : roles }),
    };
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

  #keep(document: ScoreDocument, form: Form, { isNew }: { isNew: boolean }): void {
    const table = tableOf(document);
    const before = this.result;
    if (before) this.save();
    const { models, hasRegions } = table;
    const isNewlyProofread = table.isProofread && !before?.table.isProofread;
    const figure = before?.table.hasRegions === hasRegions && !isNewlyProofread ? this.display?.figure : null;
    const picture = isNewlyProofread ? null : this.display?.picture;
    // After the comparisons of the others with it comes the first model alone.
    const forModels =
      String(before?.table.models) === String(models) ? {} : { reading: models.length - 1, threshold: 0 };
    const study = this.display && withoutSelection(this.display.study);
    const kept = { measure: "surprisal", ...this.display, figure, picture, study, ...forModels };
    this.result = { document, table, form };
    this.display = readDisplay(kept, table, document.request);
    if (before && isNew) this.journal.begin(null);
    this.journal.entry.typed = undefined;
    this.journal.keep(document);
    if (isNew) this.#unnamedRun = this.journal.entry.id;
  }
}
