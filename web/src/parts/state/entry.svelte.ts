import { changeRun, saveRun } from "../../api/history";
import type { RerunVerdict } from "../../api/rerun";
import type { AnyDocument } from "../../api/types";
import type { ViewName } from "../kinds";
import type { PictureSettings } from "../view/picture-settings.svelte";
import { Saving } from "./saving.svelte";

export type Origin = { example: string } | { file: string } | { run: string; version: number } | { textForIds: true };

/** How a view shows its document, under the view's name. */
export type ViewSettings = Record<string, unknown>;

/** What the browser keeps beside an address. It survives a reload, and a link cannot carry it. */
export interface Mark {
  id: string;
  view: ViewName;
  /** Without them, a saved run is shown as the history has it. */
  settings?: ViewSettings;
  /** Detail, the selection and the like, which only a reload keeps. */
  picture?: PictureSettings;
  /** Input that no document has yet. */
  typed?: object;
  /** While a run is under way, the id under which the program saves it if the page leaves. */
  running?: string;
}

/** After so long a pause, what is typed no longer replaces what was saved. */
const sittingEndsAfterMs = 15 * 60_000;

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A place in the browser's history. Once it has a result, it is also a run in the program's, under the same id. */
export class Entry {
  id: string;
  /** The one in the program's history that this builds on, or 0. */
  version = 0;
  document = $state.raw<AnyDocument | null>(null);
  origin = $state.raw<Origin | null>(null);
  deleted = $state(false);
  /** Whether the history is known to have a later version, from another tab or program. */
  isOutdated = $state(false);
  /** The run that was changed elsewhere while it was changed here too. */
  copyOf = $state<string | null>(null);
  /** Whether its document came from a file, an example or the history, and not from a run. */
  isReopened = false;
  /** The reopened document that was on the screen when this run began, and how this one compares. */
  earlier: AnyDocument | null = null;
  rerun = $state.raw<RerunVerdict | null>(null);
  settings: ViewSettings = {};
  picture: PictureSettings = {};
  /** Those from before a reload, until the parts of the view have taken them. */
  restored: PictureSettings = {};
  typed: object | undefined;
  running: string | undefined;
  readonly saving = new Saving(() => this.#send());

  #stored = $state.raw<AnyDocument | null>(null);
  /** Until when the stored version may be replaced: it is our own, and has only been refined since. */
  #replaceableUntil = 0;

  /** `request` is the fragment of a link that asks for the same, if there can be one. */
  constructor(
    readonly view: ViewName,
    public request: string | null,
    id = newId(),
  ) {
    this.id = $state(id);
  }

  /** Whether the history has its document as it now is. */
  get isStored(): boolean {
    return this.document !== null && this.document === this.#stored;
  }

  get isKept(): boolean {
    return this.saving.state !== "nothing";
  }

  /** With its request as well, an address is still of use to someone who lacks this history. */
  get address(): string {
    if (this.isKept) return this.request?.includes("?") ? `${this.request}&run=${this.id}` : `#run/${this.id}`;
    if (this.origin && "example" in this.origin) return `#example/${encodeURIComponent(this.origin.example)}`;
    if (this.origin && "run" in this.origin) return `#run/${this.origin.run}@${this.origin.version}`;
    return this.request ?? `#${this.view}`;
  }

  get mark(): Mark {
    const { id, view, settings, typed, running } = this;
    return { id, view, settings, picture: { ...this.restored, ...this.picture }, typed, running };
  }

  /** For a document that came from the program's history. */
  takeStored(document: AnyDocument, version: number): void {
    this.version = version;
    this.document = this.#stored = document;
    this.saving.state = "saved";
    this.isReopened = true;
  }

  /** Unless it `refines` the last one, that stays in the history as an earlier version. */
  take(document: AnyDocument, { refines }: { refines: boolean }): void {
    this.document = document;
    if (!refines) this.#replaceableUntil = 0;
  }

  setDeleted(deleted: boolean): void {
    this.deleted = deleted;
    if (!deleted && !this.isStored) this.saving.request();
  }

  saveAsNew(): void {
    this.#becomeNew();
    this.saving.request();
  }

  #becomeNew(): void {
    [this.id, this.version, this.#stored, this.deleted, this.isOutdated] = [newId(), 0, null, false, false];
  }

  async #send(): Promise<object> {
    if (this.deleted) return {};
    const reply = this.document && !this.isStored ? await this.#sendDocument(this.document) : await this.#sendView();
    if (!("error" in reply)) return reply;
    if (reply.error.code === "not_found") {
      this.deleted = true;
      return {};
    }
    if (reply.error.code !== "conflict") return reply;
    this.copyOf = this.id;
    this.#becomeNew();
    return this.#send();
  }

  async #sendView() {
    const reply = await changeRun(this.id, { view: this.settings, base: this.version });
    if (!("error" in reply)) this.isOutdated = reply.version !== this.version;
    return reply;
  }

  async #sendDocument(document: AnyDocument) {
    // Set before the reply, since the next document may come meanwhile and must be able to clear it.
    const until = this.#replaceableUntil;
    this.#replaceableUntil = Date.now() + sittingEndsAfterMs;
    const { id, settings: view, version: base } = this;
    const reply = await saveRun({ id, document, view, base, supersedes: Date.now() < until });
    if ("error" in reply) this.#replaceableUntil = Math.min(until, this.#replaceableUntil);
    else {
      // The history had it already, from an earlier sitting or another tab.
      if (reply.version !== base + 1) this.#replaceableUntil = 0;
      [this.#stored, this.version, this.isOutdated] = [document, reply.version, false];
    }
    return reply;
  }
}
