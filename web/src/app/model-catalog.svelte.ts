import { listModels } from "../api/client";
import type { ModelEntry } from "../api/types";

/** What the server last said of its suggested and cached models. Nothing needs it in order to run. */
export class ModelCatalog {
  entries = $state.raw<ModelEntry[]>([]);
  failed = $state(false);
  answered = $state(false);

  #requests = 0;

  /** A failure keeps the earlier list, which is better than none. */
  async refresh(): Promise<void> {
    const request = ++this.#requests;
    const entries = await listModels();
    if (request !== this.#requests) return;
    this.answered = true;
    this.failed = entries === null;
    if (entries) this.entries = entries;
  }

  find(id: string): ModelEntry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }
}
