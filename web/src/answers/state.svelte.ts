import { answersFields, defaultAnswersRequest, furtherNames, requestOfForm } from "./request";
import { applyAnswersEvent, newAnswersRun } from "./run";
import { streamAnswers } from "../api/client";
import { exactIds, exactPromptsOf, settingsAt, withExactIds } from "../parts/form/exact-prompts";
import { defaultsOf, recorded } from "../api/fields";
import type { Allowance } from "../api/servers";
import type { AnswersDocument, AnswersRequest } from "../api/types";
import { defaultOrder, type Order } from "./layout/order";
import { queryOfSettings } from "../parts/state/query";
import { Runner } from "../parts/state/runner.svelte";
import type { Link } from "../parts/links/workspace-context";
import { PromptedState, type ViewState } from "../parts/state/view-state.svelte";
import type { ViewSettings } from "../parts/state/entry.svelte";
import { fromAnswersFragment, linkToAnswers, readOrder } from "./address";
import { defaultStudyDisplay, readStudyDisplay, withoutSelection, type StudyDisplay } from "../study/display";
import { defaultStudyOptions, differOnlyIn } from "../study/options";

/** The form, the run, the picture's order and the history, kept in step. */
export class AnswersState extends PromptedState implements ViewState {
  form = $state(defaultAnswersRequest());
  order = $state.raw(defaultOrder);
  studyDisplay = $state.raw(defaultStudyDisplay);
  readonly limits = [];
  readonly runner = new Runner(applyAnswersEvent);

  /** What was run or opened. The form may have been changed since. */
  #request: AnswersRequest | null = null;

  get subject(): string | undefined {
    return this.currentDocument()?.conditions[0]?.prompt;
  }

  get exactTokens(): number | null {
    return exactIds(this.exact, this.form)?.flat().length ?? null;
  }

  get canResume(): boolean {
    return this.currentDocument()?.complete === false && !this.runner.busy;
  }

  get #asked(): AnswersRequest {
    return withExactIds(requestOfForm($state.snapshot(this.form)), this.exact);
  }

  /** The document whose probabilities still hold, if only what is made of them has been changed. */
  get #restudied(): AnswersDocument | null {
    const document = this.currentDocument();
    const later = { ...defaultStudyOptions(), ...defaultsOf(answersFields, furtherNames), versus: "" };
    return document?.complete && this.#request && differOnlyIn(later, this.#asked, this.#request) ? document : null;
  }

  protected runForm({ replace }: { replace: boolean }): void {
    const [request, earlier] = [this.#asked, this.#restudied];
    this.studyDisplay = withoutSelection(this.studyDisplay);
    this.journal.begin(linkToAnswers(request, this.order), { replace });
    this.linked = false;
    void this.#start(request, earlier);
  }

  applyStudy(): void {
    if (this.#restudied) this.run();
  }

  changeStudyDisplay(change: Partial<StudyDisplay>): void {
    this.studyDisplay = { ...this.studyDisplay, ...change };
    this.journal.amend();
  }

  /** Repeats the run that was refused as too large. */
  allow(allowance: Allowance): void {
    if (this.#request) void this.#start(this.#request, this.currentDocument(), allowance);
  }

  resume(): void {
    if (this.#request) void this.#start(this.#request, this.currentDocument());
  }

  runWith(changes: Partial<AnswersRequest>): void {
    Object.assign(this.form, changes);
    this.run();
  }

  /** Runs a request that was made from the result, in place of the form's. */
  runInstead(request: AnswersRequest): void {
    this.exact = [];
    this.order = defaultOrder;
    this.runWith(request);
  }

  /** The address keeps the request that was run, whatever has been typed since. */
  reorder(order: Order): void {
    this.order = order;
    this.journal.amend(this.#request && linkToAnswers(this.#request, order));
  }

  showLink(fragment: string): void {
    const address = fromAnswersFragment(fragment);
    this.#request = address?.request ?? null;
    this.form = structuredClone(this.#request) ?? defaultAnswersRequest();
    this.exact = [];
    this.order = address?.order ?? defaultOrder;
    this.linked = address !== null;
    this.runner.show(null);
  }

  open(document: AnswersDocument, settings: ViewSettings): void {
    this.#fill(document);
    this.order = readOrder(queryOfSettings(settings.answers));
    this.studyDisplay = readStudyDisplay(settings.answers);
    this.linked = false;
    this.runner.show(applyAnswersEvent(newAnswersRun, { event: "document", document }));
  }

  protected fillFromLink({ after, candidates, exact, why = false }: Link & { to: "answers" }): void {
    this.form = {
      ...defaultAnswersRequest(),
      ...settingsAt(after),
      prompt: [after.text],
      answer: [...candidates],
      exact,
      why,
    };
  }

  runAgain(): void {
    const document = this.currentDocument();
    if (document) this.#fill(document);
    this.run();
  }

  currentDocument(): AnswersDocument | null {
    return this.runner.run?.document ?? null;
  }

  settings(): ViewSettings {
    return { answers: { ...this.order, study: this.studyDisplay } };
  }

  #fill({ request, conditions }: AnswersDocument): void {
    this.#request = recorded(request, defaultAnswersRequest());
    this.exact = exactPromptsOf(request, conditions);
    const prompt = [...request.prompt, ...this.exact.map(({ text }) => text)];
    this.form = { ...structuredClone(this.#request), prompt: prompt.length ? prompt : [""], prompt_token_ids: [] };
  }

  /** An `earlier` document stays on the screen meanwhile. It is finished, or if it is whole its study is made anew. */
  async #start(request: AnswersRequest, earlier: AnswersDocument | null, allowance: Allowance = {}): Promise<void> {
    this.#request = request;
    const asked =
      earlier?.complete === false
        ? { ...recorded(earlier.request, request), earlier, resume: true }
        : { ...request, earlier: earlier ?? undefined };
    const run = await this.send((id) =>
      this.runner.start({ ...newAnswersRun, document: earlier }, (signal) =>
        streamAnswers({ ...asked, ...allowance }, signal, id),
      ),
    );
    if (run?.document && run.document !== earlier) this.journal.keep(run.document);
  }
}
