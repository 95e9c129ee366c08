import { streamScore } from "../api/client";
import { wholeScores, type Excerpt, type GivenText } from "./document";
import { sentOptions, type ScoreOptions } from "./request";
import type { Allowance } from "../api/servers";
import type { Problem, Progress, ScoreDocument, ScoreEvent, ScoreRequest } from "../api/types";
import { Offsets } from "../parts/layout/offsets";
import { toPieces, type Piece } from "./layout/pieces";
import { allPending, findingsOf, withAllFindings, withFindings } from "./layout/proof/mistakes";
import { portionsOf } from "./layout/proof/portions";
import { noScores, staleFrom, withConditions, withPieces } from "./layout/scores";
import type { Editor } from "./view/editor.svelte";

const typingPauseMs = 60;
/** Long enough that a half-typed word is seldom taken for a mistake. */
const proofPauseMs = 500;

interface Listeners {
  onloaded: () => void;
  /** Gets the whole document of each run that ends. */
  onscored: (document: ScoreDocument) => void;
  mayCharge: (model: string) => boolean;
}

const same = (first: unknown, second: unknown) => JSON.stringify(first) === JSON.stringify(second);

/** Text in another language is marked where it stands. A notice of it would move the text while the user types. */
function noticesOf({ warnings, warning_codes }: ScoreDocument): string[] {
  return warnings.filter((_, index) => warning_codes?.[index] !== "language");
}

/** Keeps the editor's scores up to date. A newer edit cancels the run before it. */
export class Scorer {
  /** Null while a model waits for the user's permission to be downloaded. */
  options = $state.raw<ScoreOptions | null>(null);
  busy = $state(false);
  stopped = $state(false);
  progress = $state.raw<Progress | null>(null);
  runsAhead = $state(0);
  /** How far a long proofreading has come. */
  activity = $state.raw<{ text: string; done?: number } | null>(null);
  problem = $state.raw<Problem | null>(null);
  warnings = $state.raw<string[]>([]);
  given = $state.raw<GivenText | null>(null);

  /** What the scores in the editor are for, whether or not it may run. */
  #wanted: ScoreOptions | null = null;
  /** The last run that ended, whole. It supplies what the next one omits. */
  #last: ScoreDocument | null = null;
  #connection = new AbortController();
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly listeners: Listeners,
  ) {}

  configure(chosen: ScoreOptions, mayRun: boolean): void {
    const options = sentOptions(chosen);
    const before = this.#wanted;
    const isChanged = !same(options, before);
    if (!isChanged && mayRun === (this.options !== null)) return;
    this.#wanted = options;
    this.options = mayRun ? options : null;
    this.problem = null;
    this.#cancel();
    const sameModels = same(options.model, before?.model);
    if (!sameModels) this.warnings = [];
    if (isChanged) {
      this.editor.updateScores((scores) => (sameModels ? staleFrom(scores, 0) : noScores(options.model.length)));
      this.editor.updateProof((proof, length) => {
        const shown = { ...proof, isShown: options.proofread };
        return sameModels ? allPending(shown, length) : withAllFindings(shown, null, length);
      });
    }
    if (this.editor.scores.settledTo < this.editor.text.length) this.schedule();
  }

  /** Shows recorded scores of the editor's text, and runs nothing. */
  show({ text, options, given, document }: Excerpt): void {
    this.#cancel();
    [this.#wanted, this.options, this.given, this.#last] = [sentOptions(options), null, given, document];
    [this.problem, this.stopped, this.warnings] = [null, false, noticesOf(document)];
    const empty = noScores(options.model.length);
    this.editor.updateScores(() => withConditions(empty, document.conditions, new Offsets(text), options.neighbours));
    const findings = findingsOf(document.conditions[0]);
    this.editor.updateProof((proof, length) =>
      withAllFindings({ ...proof, isShown: options.proofread }, findings, length),
    );
  }

  /** After a change. A service that may charge is left alone until the user runs. */
  schedule(): void {
    if (!this.options?.model.some(this.listeners.mayCharge)) return this.run();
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
      const asked = { ...options, ...allowance };
      this.#pause = options.proofread
        ? setTimeout(() => void this.#proofread(asked), proofPauseMs)
        : setTimeout(() => void this.#run(asked), typingPauseMs);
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
    this.progress = this.activity = null;
    this.runsAhead = 0;
  }

  /** Whether the event is of the run's own work, and not of the wait for a turn or a model. */
  #hasBegun(event: ScoreEvent): boolean {
    if (event.event === "queued") this.runsAhead = event.ahead;
    if (event.event === "progress") this.progress = event;
    if (!["activity", "tokens", "document", "error"].includes(event.event)) return false;
    if (this.progress) this.listeners.onloaded();
    this.progress = null;
    this.runsAhead = 0;
    return true;
  }

  /** Shows a long text's mistakes a part at a time. A failure is left for the request of the whole to report. */
  async #proofreadPortions(options: ScoreOptions, signal: AbortSignal): Promise<void> {
    const { editor } = this;
    const { text } = editor;
    const { model, start, proofread, masked_model, dictionary, caution } = options;
    const asked = { model, start, proofread, masked_model, dictionary, caution, top: 0 };
    for (const part of portionsOf(text.toString(), editor.proof.pending)) {
      const done = part.from / text.length;
      this.activity = { text: `Proofreading: ${Math.floor(100 * done)}% done`, done };
      for await (const event of streamScore({ ...asked, text: [text.sliceString(part.from, part.to)] }, signal)) {
        if (signal.aborted) return;
        if (!this.#hasBegun(event)) continue;
        if (event.event === "error" || editor.text !== text) return;
        if (event.event !== "document") continue;
        const findings = findingsOf(event.document.conditions[0], part.from);
        if (!findings) return;
        editor.updateProof((proof) => withFindings(proof, findings, part));
      }
      if (signal.aborted) return;
    }
  }

  #startAgain(): void {
    this.editor.updateScores((scores) => staleFrom(scores, 0));
    this.schedule();
  }

  #requestFor(options: ScoreOptions, offsets: Offsets): ScoreRequest {
    const context = options.prompt_token_ids;
    const given = this.given?.text === offsets.text ? this.given : null;
    // Given tokens need not be those that the tokenizer would choose, so neither kind can stand in for the other.
    if (given || !this.#last?.request.text.length) this.editor.updateScores((scores) => staleFrom(scores, 0));
    if (given) return { ...options, prompt_token_ids: [...context, ...given.ids], context_tokens: context.length };
    return { ...options, text: [offsets.text], omit_before: offsets.toCodePoints(this.editor.scores.settledTo) };
  }

  async #proofread(options: ScoreOptions & Allowance): Promise<void> {
    const { signal } = this.#connection;
    await this.#proofreadPortions(options, signal);
    if (!signal.aborted) await this.#run(options);
  }

  async #run(options: ScoreOptions & Allowance): Promise<void> {
    const { editor } = this;
    const { signal } = this.#connection;
    const { text } = editor;
    const offsets = new Offsets(text.toString());
    const request = this.#requestFor(options, offsets);
    // By model. An event may end inside a character, so each one's last piece is formed again with the next.
    const lastPieces: Piece[] = [];
    for await (const event of streamScore(request, signal)) {
      if (signal.aborted) return;
      if (!this.#hasBegun(event)) continue;
      this.problem = event.event === "error" ? event.error : null;
      if (event.event === "error") break;
      if (editor.text !== text) return this.schedule();
      if (event.event === "activity" && options.proofread) this.activity = { text: event.text };
      if (event.event !== "tokens" && event.event !== "document") continue;
      // Given tokens may spell another text than was expected, so their places are known only at the end.
      if (!request.text && event.event === "tokens") continue;
      if (!request.text && event.event === "document" && event.document.complete && this.given) {
        const spelled = event.document.conditions[0]?.prompt ?? "";
        this.given = { ...this.given, text: editor.view.state.toText(spelled).toString() };
        if (this.given.text !== offsets.text) return editor.load(spelled);
      }
      if (event.event === "tokens") {
        const pieces = toPieces([...(lastPieces[event.index] ?? []), ...event.tokens], offsets);
        lastPieces[event.index] = pieces.at(-1)?.value ?? [];
        editor.updateScores((scores) => withPieces(scores, event.index, pieces));
      } else {
        this.warnings = noticesOf(event.document);
        // The pieces that arrived stay, and the rest of the text must not count as scored.
        this.stopped = !event.document.complete;
        if (this.stopped) break;
        editor.updateScores((scores) => withConditions(scores, event.document.conditions, offsets, options.neighbours));
        const findings = findingsOf(event.document.conditions[0]);
        if (findings) editor.updateProof((proof, length) => withAllFindings(proof, findings, length));
        this.#last = wholeScores(event.document, this.#last);
        // The edit changed tokens further back than was expected.
        if (!this.#last) return this.#startAgain();
        this.listeners.onscored(this.#last);
      }
    }
    if (!signal.aborted) [this.busy, this.activity] = [false, null];
  }
}
