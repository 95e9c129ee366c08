// A view's state holds its form, its run and its result, and keeps them in step with the address and the history.
// Components only draw it and call its methods. The workspace drives every view through `ViewState`:
//
//   const tab = new State(catalog, journal);
//   tab.open(document, settings);  // From a file, an example or the history. No model is contacted.
//   tab.runAgain();                // Calls journal.begin for a new address, and journal.keep with the result.
//   tab.currentDocument();         // What Export saves.
//
// The router owns the states, and calls each one a tab. It makes a new one for every link or document, so that Back
// finds the old one untouched, and stops those that it drops. A state owns its runners and its journal; the catalog
// is shared by all. Everything runs on the page's main thread. Documents are never changed, only replaced, so they
// are held as `$state.raw` and compared by identity.
import type { Component } from "svelte";
import { onlyChoice, type RunStatus } from "../../api/run-status";
import { exactPromptsAt, type ExactPrompt } from "../form/exact-prompts";
import { afterReading } from "../form/value-table";
import type { AnyDocument } from "../../api/types";
import type { ModelCatalog } from "./model-catalog.svelte";
import type { Link } from "../links/workspace-context";
import type { ViewSettings } from "./entry.svelte";
import type { Journal } from "./journal.svelte";

export interface ViewState {
  readonly journal: Journal;
  readonly catalog: ModelCatalog;
  /** For the window's title. */
  readonly subject: string | undefined;
  /** What the opened document has that the page cannot show or edit, as sentences. */
  readonly limits: string[];
  /** Whether the screen has input that no result has yet. */
  readonly isEdited?: boolean;
  /** Whether its run was cut short, and nothing else is under way. */
  readonly canResume: boolean;
  /** Fills in the form, and runs nothing that could start a download or reach a server. */
  showLink(fragment: string): void;
  /** The document is of the tab's own kind. Contacts no model. */
  open(document: AnyDocument, settings: ViewSettings): void;
  /** The link leads to the tab's own view. */
  follow(link: Link): void;
  /** Runs the request of the opened document. */
  runAgain(): void;
  /** Finishes the run on the screen. */
  resume(): void;
  /** Resolves when what is being added to the result has arrived. */
  settled?(): Promise<void>;
  currentDocument(): AnyDocument | null;
  settings(): ViewSettings;
  stop(): void;
  /** Writes what it has put off writing, before the user is taken elsewhere. */
  saveInput?(): void;
  /** Takes files that are not documents. */
  openFiles?(files: File[]): Promise<void>;
}

export interface View<State extends ViewState = ViewState> {
  State: new (catalog: ModelCatalog, journal: Journal) => State;
  Tab: Component<{ tab: State }>;
}

/** For a folder's index.ts. It checks that the two fit, and the workspace gives a `Tab` only its own `State`. */
export function defineView<State extends ViewState>(State: View<State>["State"], Tab: View<State>["Tab"]): View {
  return { State, Tab: Tab as View["Tab"] };
}

/** The base of the views whose form has prompts, and runs only when the user says so. */
export abstract class PromptedState {
  exact = $state.raw<ExactPrompt[]>([]);
  /** A link filled in the form. It waits for Run, since it could name any model and so start any download. */
  linked = $state(false);
  abstract form: { vary_table: string };
  abstract readonly runner: { stop(): void };

  /** A link chose the next run's length, and not the user, so it may be shortened to fit. */
  #lengthIsOurs = false;

  constructor(
    readonly catalog: ModelCatalog,
    readonly journal: Journal,
  ) {}

  run({ replace } = { replace: this.linked }): void {
    afterReading(
      () => this.form.vary_table,
      () => this.runForm({ replace }),
    );
  }

  stop(): void {
    this.runner.stop();
  }

  follow(link: Link): void {
    this.fillFromLink(link);
    this.exact = exactPromptsAt(link.after);
    this.#lengthIsOurs = true;
    this.run({ replace: true });
  }

  /** `replace` is for a run that takes the browser's place of the entry before it. */
  protected abstract runForm(options: { replace: boolean }): void;
  protected abstract fillFromLink(link: Link): void;
  protected setLength?(length: number): void;

  /** Resolves to the ended run, or to null if another took its place. */
  protected async send<Run extends RunStatus>(start: (rescueId: string) => Promise<Run | null>): Promise<Run | null> {
    const mayShorten = this.#lengthIsOurs;
    this.#lengthIsOurs = false;
    const run = await this.journal.survivingReload(start);
    // Even a run that failed or was stopped may have downloaded a model.
    void this.catalog.refresh();
    const room = mayShorten && Number(onlyChoice(run?.problem, "length"));
    if (!room || !this.setLength) return run;
    this.setLength(room);
    this.run({ replace: true });
    return null;
  }
}
