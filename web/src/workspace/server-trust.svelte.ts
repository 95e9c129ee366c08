import { SvelteMap, SvelteSet } from "svelte/reactivity";
import { modelsNamedIn } from "../api/gate";
import { serverAddress } from "../api/servers";
import type { AnyDocument } from "../api/types";
import type { ServerDirectory } from "../parts/state/server-directory.svelte";

export interface Stranger {
  model: string;
  /** Where a request would go. Null if the server's name is not registered. */
  url: string | null;
  recordedUrl: string | null;
}

const bare = (url: string | null) => url?.replace(/\/+$/, "");

/** Anyone can write a document, so the servers that one names are contacted only if they are known or agreed to. */
export class ServerTrust {
  question = $state.raw<{ strangers: Stranger[]; answer: (agrees: boolean) => void } | null>(null);

  /** The URL that an opened document gives for each of its models on servers. */
  readonly #recorded = new SvelteMap<string, string | null>();
  readonly #agreed = new SvelteSet<string>();

  constructor(private readonly directory: ServerDirectory) {}

  note(document: AnyDocument): void {
    const used = [
      ...document.conditions.map(({ model }) => model),
      "graph" in document ? document.graph.embedder : null,
      "keyword_map" in document ? document.keyword_map?.model : null,
    ];
    for (const model of [...modelsNamedIn(document.request), ...used.flatMap((each) => each?.id ?? [])]) {
      if (serverAddress(model)) this.#recorded.set(model, used.find((each) => each?.id === model)?.server?.url ?? null);
    }
  }

  async allows(models: string[], signal: AbortSignal): Promise<boolean> {
    const named = [...this.#recorded.keys()].filter((model) => models.includes(model));
    if (!named.length) return true;
    // The command line may have changed them.
    await this.directory.refresh();
    const strangers = named.flatMap((model) => this.#stranger(model) ?? []);
    if (!strangers.length) return true;
    if (signal.aborted) return false;
    this.question?.answer(false);
    return new Promise((resolve) => {
      const answer = (agrees: boolean) => {
        if (this.question?.answer === answer) this.question = null;
        if (agrees) for (const stranger of strangers) this.#agreed.add(JSON.stringify(stranger));
        resolve(agrees);
      };
      this.question = { strangers, answer };
      signal.addEventListener("abort", () => answer(false));
    });
  }

  #stranger(model: string): Stranger | null {
    const server = serverAddress(model)?.server ?? "";
    const recordedUrl = this.#recorded.get(model) ?? null;
    const isUrl = server.includes("://");
    const entry = this.directory.entries.find(({ name, url }) =>
      isUrl ? bare(url) === bare(server) : name === server,
    );
    if (entry && (isUrl || bare(entry.url) === bare(recordedUrl))) return null;
    const stranger = { model, url: entry?.url ?? (isUrl ? server : null), recordedUrl };
    return this.#agreed.has(JSON.stringify(stranger)) ? null : stranger;
  }
}
