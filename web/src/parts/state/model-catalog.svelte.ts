import { listModels } from "../../api/client";
import type { ModelEntry } from "../../api/types";
import { ServerDirectory } from "./server-directory.svelte";

/** What the server last said of its suggested and cached models. Nothing needs it in order to run. */
export class ModelCatalog {
  entries = $state.raw<ModelEntry[]>([]);
  failed = $state(false);
  answered = $state(false);
  readonly servers = new ServerDirectory();

  #requests = 0;

  /** A failure keeps the earlier list, which is better than none. */
  async refresh(): Promise<void> {
    const request = ++this.#requests;
    // A run probes a server's model, as it downloads a local one.
    const [entries] = await Promise.all([listModels(), this.servers.refresh()]);
    if (request !== this.#requests) return;
    this.answered = true;
    this.failed = entries === null;
    if (entries) this.entries = entries;
  }

  find(id: string): ModelEntry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }
}
