import { changeRun, listRuns, type RunChange, type RunSummary } from "../../api/history";

const pageSize = 50;

/** The part of the history that has been fetched, and the changes that are made to it. */
export class RunList {
  runs = $state.raw<RunSummary[]>([]);
  more = $state(false);
  busy = $state(true);
  problem = $state<string | null>(null);
  /** These keep their places while the panel is open, so that each can be brought back. */
  deleted = $state.raw<string[]>([]);

  #search = "";
  #requests = 0;

  constructor(private readonly ondeletion: (id: string, deleted: boolean) => void) {}

  async search(words: string): Promise<void> {
    this.#search = words;
    await this.#fetch([]);
  }

  async fetchMore(): Promise<void> {
    if (this.more && !this.busy) await this.#fetch(this.runs);
  }

  /** A run that is pinned moves only at the next search, so that it stays under the pointer. */
  async change(id: string, change: RunChange): Promise<void> {
    const reply = await changeRun(id, change);
    this.problem = "error" in reply ? reply.error.message : null;
    if ("error" in reply) return;
    this.runs = this.runs.map((run) => (run.id === id ? reply : run));
    if (typeof change.deleted !== "boolean") return;
    this.deleted = change.deleted ? [...this.deleted, id] : this.deleted.filter((other) => other !== id);
    this.ondeletion(id, change.deleted);
  }

  async #fetch(earlier: RunSummary[]): Promise<void> {
    const request = ++this.#requests;
    this.busy = true;
    const skip = earlier.filter(({ id }) => !this.deleted.includes(id)).length;
    const reply = await listRuns(this.#search, skip, pageSize);
    if (request !== this.#requests) return;
    this.busy = false;
    this.problem = "error" in reply ? reply.error.message : null;
    if ("error" in reply) return;
    // A run that was saved meanwhile pushes the others down.
    const kept = earlier.length ? this.runs : [];
    this.runs = [...kept, ...reply.runs.filter(({ id }) => !kept.some((run) => run.id === id))];
    this.more = reply.more;
  }
}
