import { changeRun, loadRun, type RunSummary } from "../api/history";
import type { AnyDocument } from "../api/types";
import { findExample, firstExample, loadExample } from "../parts/examples/catalog";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { viewOf, viewOfKind, type ViewName } from "../parts/kinds";
import type { Link, Workspace } from "../parts/links/workspace-context";
import { readAddress, type Address } from "../parts/state/address";
import type { ViewState } from "../parts/state/view-state.svelte";
import { viewNamed } from "./views";
import { holdsOutputs, looksLikeDocument, readDocumentFile } from "./document-files";
import { loadLiveDraft } from "../parts/state/draft";
import { Entry, type Mark, type Origin, type ViewSettings } from "../parts/state/entry.svelte";
import { Journal } from "../parts/state/journal.svelte";
import { ServerTrust } from "./server-trust.svelte";

/** Few, since each may hold a large document. Older ones are read from the program's history again. */
const [keptTabs, keptEntries] = [8, 16];

/** The tabs and the browser's history. A link or a document gets a new tab, so Back finds the old one untouched. */
export class Router implements Workspace {
  tabs = $state.raw<ViewState[]>([]);
  current = $state.raw<ViewState | null>(null);
  /** Why an address or a file could not be opened. */
  problem = $state<string | null>(null);
  /** Files have been chosen, and no view has them yet. */
  isOpening = $state(false);
  readonly trust: ServerTrust;

  /** The tabs again, with the last that was shown last. */
  #recent: ViewState[] = [];
  #entries: { entry: Entry; tab: ViewState }[] = [];
  /** Counts moves, so that a slow reply cannot take the user back. */
  #moves = 0;
  /** While an address is being loaded, the tab on the screen no longer owns it. */
  #isLoading = false;

  constructor(readonly catalog: ModelCatalog) {
    this.trust = new ServerTrust(catalog.servers);
  }

  follow(link: Link): void {
    const entry = new Entry(link.to, null);
    const tab = this.#enter(entry, "push");
    tab.follow(link);
    if (!link.after.tokenIds) tab.journal.entry.origin = { textForIds: true };
  }

  open(document: AnyDocument, origin: { example: string } | { file: string }): void {
    const entry = this.#entryOf(document, origin);
    const tab = this.#enter(entry, "push");
    this.#present(tab, entry);
    if ("example" in origin) return;
    tab.journal.keep(document);
    entry.origin = origin;
  }

  async currentDocument(): Promise<AnyDocument | null> {
    const tab = this.current;
    await tab?.settled?.();
    return tab?.currentDocument() ?? null;
  }

  currentView(): ViewSettings {
    return this.current?.settings() ?? {};
  }

  /** Several documents of samples are compared in that view, like any other files. */
  async openFiles(files: File[]): Promise<void> {
    const [first] = files;
    if (!first) return;
    this.isOpening = true;
    try {
      if (files.length === 1 && (await looksLikeDocument(first))) {
        const read = await readDocumentFile(first);
        if ("problem" in read) this.problem = read.problem;
        else this.open(read.document, { file: first.name });
        return;
      }
      // Only Samples takes several files, and a view that takes none passes them on.
      if (files.length > 1) await this.choose("samples");
      else if (!this.current?.openFiles) await this.choose(holdsOutputs(first) ? "samples" : "text");
    } finally {
      this.isOpening = false;
    }
    await this.current?.openFiles?.(files);
  }

  async choose(view: ViewName): Promise<void> {
    if (view === this.current?.journal.entry.view) return;
    const tab = this.#latest(view);
    if (!tab) return this.#goTo(`#${view}`);
    this.#beforeMoving();
    this.#show(tab);
    this.#write(tab, tab.journal.entry, "push");
  }

  /** As the history now has it, or in an earlier version. */
  async openRun({ id, version }: Pick<RunSummary, "id" | "version">, earlier?: number): Promise<void> {
    if (earlier) return this.#goTo(`#run/${id}@${earlier}`);
    const isOld = (entry: Entry) => entry.id === id && entry.version < version && entry.saving.state === "saved";
    const shown = this.current?.journal.entry;
    if (shown?.id === id && !isOld(shown)) return;
    this.#beforeMoving();
    this.#entries = this.#entries.filter(({ entry }) => !isOld(entry));
    history.pushState(null, "", `#run/${id}`);
    await this.followAddress();
  }

  async restore(id: string, version: number): Promise<void> {
    const reply = await changeRun(id, { restore: version });
    if ("error" in reply) this.problem = reply.error.message;
    else await this.openRun(reply);
  }

  noteDeletion(id: string, deleted: boolean): void {
    for (const { entry } of this.#entries) if (entry.id === id) entry.setDeleted(deleted);
  }

  /** For when the entry on the screen has got another id. */
  rewriteAddress(): void {
    if (this.current) this.#write(this.current, this.current.journal.entry, "replace");
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  async followAddress({ wantsDraft } = { wantsDraft: false }): Promise<void> {
    const move = ++this.#moves;
    this.#isLoading = true;
    let [fragment, mark] = [location.hash, history.state as Mark | null];
    if (wantsDraft || !fragment || (fragment === "#text" && !mark?.typed && !this.#latest("text"))) {
      ({ fragment, mark } = (await loadLiveDraft()) ?? { fragment: fragment || `#example/${firstExample}`, mark });
    }
    const address = readAddress(fragment);
    // A request that was changed by hand asks for something other than the run beside it.
    const shown = this.current?.journal.entry;
    if (!mark && address.request && address.run === shown?.id && address.request !== shown.request) address.run = null;

    const known = this.#entries.find(({ entry }) => entry.id === (mark?.id ?? (address.version ? null : address.run)));
    const found = known?.entry ?? (await this.#load(address, mark));
    if (move !== this.#moves) return;
    const view = mark?.view ?? viewOf(fragment);
    const entry = found instanceof Entry ? found : new Entry(view, address.request);
    if (!known && mark?.view === entry.view)
      [entry.settings, entry.typed, entry.restored] = [mark.settings ?? entry.settings, mark.typed, mark.picture ?? {}];

    // A document never takes the place of work that Back should return to.
    const tab = known?.tab ?? (entry.document ? null : this.#latest(entry.view));
    if (tab && this.tabs.includes(tab)) {
      this.#show(tab);
      if (tab.journal.entry !== entry) this.#present(tab, entry);
      this.#write(tab, entry, "replace");
    } else this.#present(this.#enter(entry, "replace"), entry);
    if (typeof found === "string" && !address.request && !mark?.typed) this.problem = found;
  }

  async #goTo(fragment: string, options?: { wantsDraft: boolean }): Promise<void> {
    this.#beforeMoving();
    history.pushState(null, "", fragment);
    await this.followAddress(options);
  }

  /** A string says why it cannot be had. */
  async #load({ run, version, example, request }: Address, mark: Mark | null): Promise<Entry | string | null> {
    const rescued = mark?.running ? await this.#load({ run: mark.running, example: null, request }, null) : null;
    if (rescued instanceof Entry) return rescued;
    if (example !== null) {
      return loadExample(example).then(
        (document) => this.#entryOf(document, { example }, mark?.id),
        (error: unknown) => (error as Error).message,
      );
    }
    if (run === null) return null;
    const saved = await loadRun(run, version);
    if ("error" in saved) return saved.error.message;
    if (version && version !== saved.run.version) {
      const earlier = this.#entryOf(saved.document, { run, version }, mark?.id);
      earlier.settings = saved.view;
      return earlier;
    }
    this.trust.note(saved.document);
    const entry = new Entry(viewOfKind(saved.document.kind), request, run);
    entry.takeStored(saved.document, saved.run.version);
    entry.settings = saved.view;
    return entry;
  }

  #entryOf(document: AnyDocument, origin: Origin, id?: string): Entry {
    this.trust.note(document);
    const entry = new Entry(viewOfKind(document.kind), null, id);
    [entry.document, entry.origin, entry.isReopened] = [document, origin, true];
    if ("example" in origin) entry.settings = findExample(origin.example)?.settings ?? {};
    return entry;
  }

  #present(tab: ViewState, entry: Entry): void {
    tab.journal.entry = entry;
    if (entry.document) tab.open(entry.document, entry.settings);
    else tab.showLink(entry.request ?? "");
    entry.settings = tab.settings();
  }

  #latest(view: ViewName): ViewState | undefined {
    return this.#recent.findLast((tab) => tab.journal.entry.view === view);
  }

  /** Writes what a tab has put off writing, while its entry is still the browser's. */
  #beforeMoving(): void {
    this.current?.saveInput?.();
    this.#moves++;
  }

  #enter(entry: Entry, how: "push" | "replace"): ViewState {
    if (how === "push") this.#beforeMoving();
    const journal = new Journal(entry, {
      write: (written, how) => this.#write(tab, written, how),
      settings: () => tab.settings(),
      openDraft: () => void this.#goTo("#text", { wantsDraft: true }),
    });
    const tab: ViewState = new (viewNamed(entry.view).State)(this.catalog, journal);
    this.#show(tab);
    this.#write(tab, entry, how);
    return tab;
  }

  #show(tab: ViewState): void {
    this.#recent = [...this.#recent.filter((other) => other !== tab), tab];
    const spare = this.#recent.find((other) => other !== this.#latest(other.journal.entry.view));
    if (spare && this.#recent.length > keptTabs) {
      spare.stop();
      this.#recent = this.#recent.filter((other) => other !== spare);
    }
    // In a fixed order, since an element that is moved loses its scrolling.
    this.tabs = (this.tabs.includes(tab) ? this.tabs : [...this.tabs, tab]).filter((other) =>
      this.#recent.includes(other),
    );
    [this.current, this.problem, this.#isLoading] = [tab, null, false];
  }

  #write(tab: ViewState, entry: Entry, how: "push" | "replace"): void {
    const others = this.#entries.filter((known) => known.entry !== entry);
    this.#entries = [...others, { entry, tab }].slice(-keptEntries);
    if (tab !== this.current || this.#isLoading) return;
    if (how === "push") this.problem = null;
    history[`${how}State`](entry.mark, "", entry.address);
  }
}
