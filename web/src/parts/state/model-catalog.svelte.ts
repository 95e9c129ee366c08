import { call } from "../../api/client";
import { isOnServer } from "../../api/servers";
import type { ModelEntry, ModelList } from "../../api/types";
import { ServerDirectory } from "./server-directory.svelte";

/** What the server last said of its suggested and cached models. Nothing needs it in order to run. */
export class ModelCatalog {
  entries = $state.raw<ModelEntry[]>([]);
  failed = $state(false);
  answered = $state(false);
  readonly servers = new ServerDirectory();

  #requests = 0;
  #described = $state.raw<ModelEntry[]>([]);

  /** A failure keeps the earlier list, which is better than none. */
  async refresh(): Promise<void> {
    const request = ++this.#requests;
    // A run probes a server's model, as it downloads a local one.
    const [list] = await Promise.all([call<ModelList>("models"), this.servers.refresh()]);
    if (request !== this.#requests) return;
    this.answered = true;
    this.failed = "error" in list;
    if (!("error" in list)) this.entries = list.models;
  }

  /** Of a model that the user has typed. Only its small files are fetched. */
  async describe(model: string): Promise<void> {
    if (isOnServer(model) || this.entries.some(({ id }) => id === model)) return;
    const entry = await call<ModelEntry>("models/describe", { model });
    if (!("error" in entry)) this.#described = [entry, ...this.#described];
  }

  find(id: string): ModelEntry | undefined {
    return [...this.entries, ...this.#described].find((entry) => entry.id === id);
  }
}

/** Whether every word of the search is in the id, in any case. */
export function matchesModel(id: string, search: string): boolean {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => id.toLowerCase().includes(word));
}

/** A service may have hundreds, so a server shows this many until the user searches or asks for all. */
export const firstModels = 6;
