import { streamScore } from "../../api/client";
import type { ScoreOptions } from "../request";
import type { Allowance } from "../../api/servers";
import type { Problem, Suggestion } from "../../api/types";
import { Offsets } from "../../parts/layout/offsets";
import type { Span } from "../layout/spans";

/** The suggestions for one word of one version of the text. */
export class Suggester {
  found = $state.raw<Span<Suggestion>[] | null>(null);
  problem = $state.raw<Problem | null>(null);
  busy = $state(false);

  #connection = new AbortController();

  clear(): void {
    this.#connection.abort();
    this.#connection = new AbortController();
    this.found = this.problem = null;
    this.busy = false;
  }

  async ask(text: string, position: number, options: ScoreOptions & Allowance): Promise<void> {
    this.clear();
    this.busy = true;
    const offsets = new Offsets(text);
    const request = {
      ...options,
      model: options.model.slice(0, 1),
      text: [text],
      suggest_at: [offsets.toCodePoints(position)],
      omit_before: offsets.toCodePoints(text.length),
    };
    const { signal } = this.#connection;
    for await (const event of streamScore(request, signal)) {
      if (signal.aborted) return;
      if (event.event === "error") this.problem = event.error;
      if (event.event !== "document") continue;
      this.found = (event.document.conditions[0]?.suggestions ?? []).map((value) => ({
        ...offsets.span(value),
        value,
      }));
    }
    if (!signal.aborted) this.busy = false;
  }
}
