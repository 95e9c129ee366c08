import type { ScoreOptions } from "./request";
import type { ScoreDocument } from "../api/types";
import { hasRows, type Row } from "./layout/table/rows";
import type { Link } from "../parts/links/workspace-context";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { readTextFile } from "../parts/form/text-file.svelte";
import type { ViewState } from "../parts/state/view-state.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";
import type { Journal } from "../parts/state/journal.svelte";
import { ProseState } from "./prose-state.svelte";
import { TableState, type OpenedTable } from "./table-state.svelte";
import { mostModels } from "./address";
import { withFirstChat } from "../parts/form/conversations";

const namesATable = /\.(csv|tsv|tab|json|jsonl|ndjson|xlsx|xlsm|xls|ods)(\.gz)?$/i;

/** A context belongs to the text that it was given for. */
const forAnotherText = { context: "" };

/** The Text tab, which shows either one text in the editor or a table of them. */
export class TextState implements ViewState {
  readonly prose: ProseState;
  table = $state.raw<TableState | null>(null);
  fileProblem = $state<string | null>(null);

  /** Of the file that the editor's text came from, for when it is read as a table. */
  #fileName = "";

  constructor(
    readonly catalog: ModelCatalog,
    readonly journal: Journal,
  ) {
    this.prose = new ProseState(catalog, journal);
  }

  get subject(): string {
    return this.table ? this.table.name : this.prose.subject;
  }

  get limits(): string[] {
    return (this.table ?? this.prose).limits;
  }

  get isEdited(): boolean {
    return !this.table && this.prose.isEdited;
  }

  /** The editor has its own way to score the rest. */
  get canResume(): boolean {
    return this.table?.result?.document.complete === false && !this.table.runner.busy;
  }

  resume(): void {
    void this.table?.resume();
  }

  showLink(fragment: string): void {
    const { table } = (this.journal.entry.typed ?? {}) as { table?: OpenedTable };
    if (table) void this.#useTable().read(table);
    else this.#useProse().showLink(fragment);
  }

  open(document: ScoreDocument, settings: ViewSettings): void {
    (hasRows(document) ? this.#useTable() : this.#useProse()).open(document, settings);
  }

  follow(link: Link & { to: "text" }): void {
    this.#useProse().follow(link);
  }

  runAgain(): void {
    if (this.table) void this.table.run();
    else this.prose.runAgain();
  }

  currentDocument(): ScoreDocument | null {
    return this.table ? (this.table.result?.document ?? null) : this.prose.currentDocument();
  }

  settings(): ViewSettings {
    return (this.table ?? this.prose).settings();
  }

  stop(): void {
    (this.table?.runner ?? this.prose).stop();
  }

  saveInput(): void {
    (this.table ?? this.prose).save();
  }

  async openFiles([file]: File[]): Promise<void> {
    if (!file) return;
    const read = await readTextFile(file);
    if ("problem" in read) this.fileProblem = read.problem;
    else if (namesATable.test(file.name)) await this.#openTable(file.name, read.text);
    // As on the command line, where the break that ends a file's last line is no part of its text.
    else this.#openText(file.name, read.text.replace(/(\r\n|\r|\n)$/, ""), forAnotherText);
  }

  readAsTable(): Promise<void> {
    return this.#openTable(this.#fileName, this.prose.editor.text.toString());
  }

  readAsText(): void {
    if (this.table) this.#openText(this.table.name, this.table.source.table);
  }

  editRow({ text, context }: Row): void {
    this.#openText("", text, { context });
  }

  /** The editor has what it had before the table was opened, which after a reload is the draft. */
  closeTable(): void {
    const text = this.prose.editor.text.toString();
    if (text) this.#openText("", text, $state.snapshot(this.prose.options));
    else this.journal.surroundings.openDraft();
  }

  // Each begins an entry in the history, so that Back returns to what was there.

  #openText(name: string, text: string, changes: Partial<ScoreOptions> = {}): void {
    const options = { ...$state.snapshot((this.table ?? this.prose).options), ...changes };
    this.saveInput();
    this.#fileName = name;
    this.#useProse().openText(text, { ...withFirstChat(options), model: options.model.slice(0, mostModels) });
  }

  #openTable(name: string, content: string): Promise<void> {
    const before = this.table;
    // A corrected file is scored as the last one was. Proofreading is slow, and out of sight in a table's options.
    const options = before ? before.options : { ...this.prose.options, ...forAnotherText, proofread: false };
    const opened = $state.snapshot({
      name,
      content,
      options: { ...options, prompt_token_ids: [] },
      roles: before && !before.question ? { ...before.roles, header: "auto" as const } : undefined,
      study: before?.study,
    });
    this.saveInput();
    const table = this.#useTable();
    this.journal.begin(null);
    return table.read(opened);
  }

  #useProse(): ProseState {
    this.table?.close();
    [this.table, this.fileProblem] = [null, null];
    return this.prose;
  }

  #useTable(): TableState {
    this.#useProse().suspend();
    return (this.table = new TableState(this.catalog, this.journal));
  }
}
