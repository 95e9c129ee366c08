import { SvelteSet } from "svelte/reactivity";
import type { ErrorReply } from "../../api/types";

/** Those whose last attempt failed, whether or not their view still shows. */
export const failedSavings = new SvelteSet<Saving>();

/** Keeps one thing saved. Only one request is ever on its way, and the changes made meanwhile go in the next. */
export class Saving {
  state = $state<"nothing" | "saving" | "saved" | "failed">("nothing");
  problem = $state("");

  #changes = 0;
  #isSending = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** `send` sends whatever is the latest when it is called. */
  constructor(private readonly send: () => Promise<object | ErrorReply>) {}

  request(pauseMs = 0): void {
    this.#changes++;
    this.state = "saving";
    if (pauseMs) this.#pause ??= setTimeout(() => void this.#flush(), pauseMs);
    else void this.#flush();
  }

  async #flushUnlessPaused(): Promise<void> {
    if (this.#pause === undefined) await this.#flush();
  }

  async #flush(): Promise<void> {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    if (this.#isSending) return;
    this.#isSending = true;
    const sent = this.#changes;
    const reply = await this.send();
    this.#isSending = false;
    if (sent !== this.#changes) return this.#flushUnlessPaused();
    this.state = "error" in reply ? "failed" : "saved";
    if ("error" in reply) {
      this.problem = reply.error.message;
      failedSavings.add(this);
    } else {
      failedSavings.delete(this);
      // The program is back.
      for (const other of failedSavings) if (other.state === "failed") other.request();
    }
  }
}
