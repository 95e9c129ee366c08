import { changeRun, saveRun } from "../../api/history";
import type { RerunVerdict } from "../../api/rerun";
import type { AnyDocument } from "../../api/types";
import type { ViewName } from "../../links/view-names";
import { Saving } from "./saving.svelte";

export type Origin = { example: string } | { file: string } | { textForIds: true };

/** How a view shows its document, under the view's name. */
export type ViewSettings = Record<string, unknown>;

/** What the browser keeps beside an address. It survives a reload, and a link cannot carry it. */
export interface Mark {
  id: string;
  view: ViewName;
  settings: ViewSettings;
  /** Input that no document has yet. */
  typed?: object;
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A place in the browser's history. Once it has a result, it is also a run in the program's, under the same id. */
export class Entry {
  document = $state.raw<AnyDocument | null>(null);
  origin = $state.raw<Origin | null>(null);
  deleted = $state(false);
  /** Whether its document came from a file, an example or the history, and not from a run. */
  isReopened = false;
  /** The reopened document that was on the screen when this run began, and how this one compares. */
  earlier: AnyDocument | null = null;
  rerun = $state.raw<RerunVerdict | null>(null);
  settings: ViewSettings = {};
  typed: object | undefined;
  readonly saving = new Saving(() => this.#send());

  #stored: AnyDocument | null = null;

  /** `request` is the fragment of a link that asks for the same, if there can be one. */
  constructor(
    readonly view: ViewName,
    public request: string | null,
    readonly id = newId(),
  ) {}

  get isKept(): boolean {
    return this.saving.state !== "nothing";
  }

  /** With its request as well, an address is still of use to someone who lacks this history. */
  get address(): string {
    if (this.isKept) return this.request?.includes("?") ? `${this.request}&run=${this.id}` : `#run/${this.id}`;
    if (this.origin && "example" in this.origin) return `#example/${encodeURIComponent(this.origin.example)}`;
    return this.request ?? `#${this.view}`;
  }

  get mark(): Mark {
    return { id: this.id, view: this.view, settings: this.settings, typed: this.typed };
  }

  /** For a document that came from the program's history. */
  takeStored(document: AnyDocument): void {
    this.document = this.#stored = document;
    this.saving.state = "saved";
    this.isReopened = true;
  }

  async #send(): Promise<object> {
    const { id, document, settings } = this;
    if (!document || document === this.#stored) return changeRun(id, { view: settings });
    const reply = await saveRun(id, document, settings);
    if (!("error" in reply)) [this.#stored, this.deleted] = [document, false];
    return reply;
  }
}
