import { stopJob } from "../../api/client";
import type { RunStatus } from "../../api/run-status";

const shortestPauseMs = 60;

/** Follows one run at a time, and shows its progress no faster than the page can draw it. */
export class Runner<Run extends RunStatus, Event> {
  run = $state.raw<Run | null>(null);
  /** Changes with each run, so that a view can start afresh. */
  serial = $state(0);
  stopping = $state(false);
  readonly busy = $derived(this.run !== null && !this.run.ended);

  #latest: Run | null = null;
  #connection = new AbortController();
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly applyEvent: (run: Run, event: Event) => Run) {}

  /** Abandons any run in progress, and shows `run` in its place. */
  show(run: Run | null): void {
    this.#connection.abort();
    this.#connection = new AbortController();
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#latest = run;
    this.run = run;
    this.stopping = false;
    this.serial++;
  }

  /** Puts a later version of an ended run in its place. Views keep their state. */
  revise(run: Run): void {
    this.#latest = this.run = run;
  }

  /** Resolves to the ended run, or to null if another took its place. */
  async start(run: Run, stream: (signal: AbortSignal) => AsyncIterable<Event>): Promise<Run | null> {
    this.show(run);
    const { signal } = this.#connection;
    for await (const event of stream(signal)) {
      if (signal.aborted) break;
      const hadJob = run.job !== null;
      this.#latest = run = this.applyEvent(run, event);
      if (run.job && !hadJob && this.stopping) void stopJob(run.job);
      if (run.ended) this.run = run;
      else if (this.#pause === undefined) this.#publish();
    }
    return signal.aborted ? null : run;
  }

  /** The stream stays open, to receive the document of what was found. */
  stop(): void {
    if (!this.busy || this.stopping) return;
    this.stopping = true;
    if (this.#latest?.job) void stopJob(this.#latest.job);
  }

  #publish(): void {
    this.#pause = undefined;
    if (this.run === this.#latest) return;
    const began = performance.now();
    this.run = this.#latest;
    // The timer fires once the drawing is done. A large picture then gets a pause in proportion, so Stop stays responsive.
    this.#pause = setTimeout(() => {
      this.#pause = setTimeout(() => this.#publish(), Math.max(shortestPauseMs, 3 * (performance.now() - began)));
    });
  }
}
