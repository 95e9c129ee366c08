import { streamTree } from "../api/client";
import { applyTreeEvent, newTreeRun, type Annotations } from "./run";
import type { Sequel, TreeRequest } from "../api/types";
import { Runner } from "../parts/state/runner.svelte";

type Kind = keyof Annotations;

const allKinds: Kind[] = ["keywords", "sentiment"];

/** Fetches keywords and sentiment for trees that are already drawn. Each has its own request, so neither can fail the other. */
export class TreeAnnotator {
  found = $state.raw<Annotations>({});
  problems = $state.raw<{ kind: Kind; message: string }[]>([]);
  pending = $state<Kind | null>(null);
  readonly runner = new Runner(applyTreeEvent);

  /** A change `refines` the document if it only adds to it. */
  constructor(private readonly onchange: (change: { refines: boolean }) => void) {}

  /** Frees the server, which runs one job at a time. */
  cancel(): void {
    this.runner.show(null);
    this.pending = null;
    this.problems = [];
  }

  /** For when the trees change, since annotations name their nodes by id. */
  clear(): void {
    this.cancel();
    this.found = {};
  }

  async fetch(request: TreeRequest & Sequel): Promise<void> {
    this.cancel();
    const kinds = allKinds.filter((kind) => request[kind]);
    const losesOne = allKinds.some((kind) => this.found[kind] && !request[kind]);
    this.found = Object.fromEntries(kinds.map((kind) => [kind, this.found[kind]]));
    if (losesOne) this.onchange({ refines: false });
    for (const kind of kinds) {
      this.pending = kind;
      const asked = { ...request, keywords: false, sentiment: false, sentiment_words: true, [kind]: true };
      const run = await this.runner.start(newTreeRun, (signal) => streamTree(asked, signal));
      if (!run) return;
      const refines = !this.found[kind];
      this.found = { ...this.found, [kind]: run.document ?? undefined };
      this.onchange({ refines });
      if (run.problem) this.problems = [...this.problems, { kind, message: run.problem.message }];
    }
    this.pending = null;
  }
}
