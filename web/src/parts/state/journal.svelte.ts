import { judgeRerun } from "../../api/rerun";
import type { AnyDocument } from "../../api/types";
import type { PictureSettings } from "../view/picture-settings.svelte";
import { Entry, newId, type ViewSettings } from "./entry.svelte";

/** What a journal needs of the page around it. */
export interface Surroundings {
  /** Puts the entry into the browser's history, unless the user has gone elsewhere. */
  write(entry: Entry, how: "push" | "replace"): void;
  settings(): ViewSettings;
  openDraft(): void;
}

const picturePauseMs = 200;

/** A tab's way to the browser's history and to the program's. */
export class Journal {
  entry: Entry;

  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    first: Entry,
    readonly surroundings: Surroundings,
  ) {
    this.entry = $state.raw(first);
  }

  /** For a new run. Unless told otherwise, it takes the browser's place of an entry that asked for the same. */
  begin(request: string | null, { replace = false, mayRepeat = true } = {}): void {
    const isRepeat = mayRepeat && request !== null && request === this.entry.request;
    const { isReopened, document, earlier, view } = this.entry;
    this.entry = new Entry(view, request);
    this.entry.earlier = isReopened ? document : earlier;
    this.entry.settings = this.surroundings.settings();
    this.surroundings.write(this.entry, replace || isRepeat ? "replace" : "push");
  }

  /** After a change of the request or of how its result is shown. An entry that had no link gets none. */
  amend(request = this.entry.request): void {
    const { entry } = this;
    const settings = this.surroundings.settings();
    const isChanged = JSON.stringify(settings) !== JSON.stringify(entry.settings);
    entry.settings = settings;
    if (entry.request !== null) entry.request = request;
    if (isChanged && entry.isKept) entry.saving.request();
    this.surroundings.write(entry, "replace");
  }

  /** Browsers limit how often the history may be written, and a slider passes through many values. */
  keepPicture(settings: PictureSettings): void {
    const { entry } = this;
    entry.picture = { ...entry.picture, ...settings };
    entry.restored = Object.fromEntries(Object.entries(entry.restored).filter(([name]) => !(name in settings)));
    if (this.#pause !== undefined) return;
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      this.surroundings.write(this.entry, "replace");
    }, picturePauseMs);
  }

  /** Gives the run an id under which a reload finds what had arrived. */
  async survivingReload<Run>(run: (rescueId: string) => Promise<Run>): Promise<Run> {
    const { entry } = this;
    const id = (entry.running = newId());
    this.surroundings.write(entry, "replace");
    const ended = await run(id);
    if (entry.running === id) entry.running = undefined;
    if (entry === this.entry) this.surroundings.write(entry, "replace");
    return ended;
  }

  /** Saves the latest result. An example that is changed becomes the user's own. See `Entry.take` for `refines`. */
  keep(document: AnyDocument, { pauseMs = 0, refines = false } = {}): void {
    const { entry } = this;
    entry.take(document, { refines });
    if (entry.earlier) void judgeRerun(entry.earlier, document).then((verdict) => (entry.rerun = verdict));
    entry.earlier = null;
    entry.settings = this.surroundings.settings();
    if (entry.origin && !("textForIds" in entry.origin)) entry.origin = null;
    const hadAddress = entry.isKept;
    entry.saving.request(pauseMs);
    if (!hadAddress) this.surroundings.write(entry, "replace");
  }
}
