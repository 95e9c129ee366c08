import { stopJob, streamTree } from "../api/client";
import { applyEvent, newRun, type TreeRun } from "../api/tree-run";
import type { TreeRequest } from "../api/types";

const shortestPauseMs = 60;

/** Follows one run at a time, and shows its progress no faster than the page can draw it. */
export class Runner {
  run = $state.raw<TreeRun | null>(null);
  /** Changes with each run, so that a view can start afresh. */
  serial = $state(0);
  stopping = $state(false);
  readonly busy = $derived(this.run !== null && !this.run.ended);

  #latest = newRun;
  #connection = new AbortController();
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** Abandons any run in progress, and shows `run` in its place. */
  show(run: TreeRun | null): void {
    this.#connection.abort();
    this.#connection = new AbortController();
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#latest = run ?? newRun;
    this.run = run;
    this.stopping = false;
    this.serial++;
  }

  /** Resolves to the ended run, or to null if another took its place. */
  async start(request: TreeRequest): Promise<TreeRun | null> {
    this.show({ ...newRun, chatText: { system: request.system, prefill: request.prefill } });
    const { signal } = this.#connection;
    for await (const event of streamTree(request, signal)) {
      this.#latest = applyEvent(this.#latest, event);
      if (event.event === "queued" && this.stopping) void stopJob(event.job);
      if (this.#latest.ended) this.run = this.#latest;
      else if (this.#pause === undefined) this.#publish();
    }
    return signal.aborted ? null : this.#latest;
  }

  /** The stream stays open, to receive the document of what was found. */
  stop(): void {
    if (!this.busy || this.stopping) return;
    this.stopping = true;
    if (this.#latest.job) void stopJob(this.#latest.job);
  }

  #publish(): void {
    this.#pause = undefined;
    if (this.run === this.#latest) return;
    const began = performance.now();
    this.run = this.#latest;
    // The timer fires once the drawing is done. A large tree then gets a pause in proportion, so Stop stays responsive.
    this.#pause = setTimeout(() => {
      this.#pause = setTimeout(() => this.#publish(), Math.max(shortestPauseMs, 3 * (performance.now() - began)));
    });
  }
}
