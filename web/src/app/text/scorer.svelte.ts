import { streamScore } from "../../api/client";
import type { ScoreOptions } from "../../api/score-request";
import type { Allowance } from "../../api/servers";
import type { Problem, Progress } from "../../api/types";
import { Offsets } from "../../layout/text/offsets";
import { toPieces, type Piece } from "../../layout/text/pieces";
import { noScores, staleFrom, withConditions, withPieces } from "../../layout/text/scores";
import type { Editor } from "../../views/text/editor.svelte";

const typingPauseMs = 60;

/** Keeps the editor's scores up to date. A newer edit cancels the run before it. */
export class Scorer {
  /** Null while a model waits for the user's leave to be downloaded. */
  options = $state.raw<ScoreOptions | null>(null);
  busy = $state(false);
  stopped = $state(false);
  progress = $state.raw<Progress | null>(null);
  runsAhead = $state(0);
  problem = $state.raw<Problem | null>(null);
  warnings = $state.raw<string[]>([]);

  #connection = new AbortController();
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly onloaded: () => void,
    private readonly mayCharge: (model: string) => boolean,
  ) {}

  configure(options: ScoreOptions | null): void {
    if (JSON.stringify(options) === JSON.stringify(this.options)) return;
    const sameModels = JSON.stringify(options?.model) === JSON.stringify(this.options?.model);
    this.options = options;
    this.problem = null;
    if (!sameModels) this.warnings = [];
    this.#cancel();
    this.editor.updateScores((scores) => (sameModels ? staleFrom(scores, 0) : noScores(options?.model.length ?? 1)));
    this.schedule();
  }

  /** After a change. A service that may charge is left alone until the user runs. */
  schedule(): void {
    if (!this.options?.model.some(this.mayCharge)) return this.run();
    this.#cancel();
    this.stopped = false;
    // A count of requests was for the text as it was.
    this.problem = null;
  }

  run(allowance: Allowance = {}): void {
    // No scores are on their way yet, and cancelling would restart the download or the load at every key.
    if (this.progress) return;
    this.#cancel();
    this.stopped = false;
    const { options } = this;
    if (options && this.editor.view.state.doc.length) {
      this.busy = true;
      this.#pause = setTimeout(() => void this.#run({ ...options, ...allowance }), typingPauseMs);
    } else {
      this.problem = null;
      this.warnings = [];
    }
  }

  stop(): void {
    if (!this.busy) return;
    this.#cancel();
    this.stopped = true;
  }

  #cancel(): void {
    clearTimeout(this.#pause);
    this.#connection.abort();
    this.#connection = new AbortController();
    this.busy = false;
    this.progress = null;
    this.runsAhead = 0;
  }

  async #run(options: ScoreOptions & Allowance): Promise<void> {
    const { editor } = this;
    const { signal } = this.#connection;
    const { text } = editor;
    const offsets = new Offsets(text.toString());
    const request = { ...options, text: [offsets.text], omit_before: offsets.toCodePoints(editor.scores.settledTo) };
    // By model. An event may end inside a character, so each one's last piece is formed again with the next.
    const lastPieces: Piece[] = [];
    for await (const event of streamScore(request, signal)) {
      if (signal.aborted) return;
      if (event.event === "queued") this.runsAhead = event.ahead;
      if (event.event === "progress") this.progress = event;
      if (event.event !== "tokens" && event.event !== "document" && event.event !== "error") continue;
      if (this.progress) this.onloaded();
      this.progress = null;
      this.runsAhead = 0;
      this.problem = event.event === "error" ? event.error : null;
      if (event.event === "error") break;
      if (editor.text !== text) return this.schedule();
      if (event.event === "tokens") {
        const pieces = toPieces([...(lastPieces[event.index] ?? []), ...event.tokens], offsets);
        lastPieces[event.index] = pieces.at(-1)?.value ?? [];
        editor.updateScores((scores) => withPieces(scores, event.index, pieces));
      } else {
        this.warnings = event.document.warnings;
        // The pieces that arrived stay, and the rest of the text must not count as scored.
        this.stopped = !event.document.complete;
        if (this.stopped) break;
        editor.updateScores((scores) => withConditions(scores, event.document.conditions, offsets, options.neighbours));
      }
    }
    if (!signal.aborted) this.busy = false;
  }
}
