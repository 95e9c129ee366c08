import { defaultAnswersRequest, requestOfForm } from "../../api/answers-request";
import { applyAnswersEvent, newAnswersRun, type AnswersRun } from "../../api/answers-run";
import { streamAnswers } from "../../api/client";
import { isOnServer, type Allowance } from "../../api/servers";
import type { AnswersRequest } from "../../api/types";
import { defaultOrder, type Order } from "../../layout/answers/order";
import type { ModelCatalog } from "../model-catalog.svelte";
import { Runner } from "../runner.svelte";
import { fromAnswersFragment, toAnswersFragment } from "./answers-fragment";

const rememberedRuns = 6;

/** Marks the history entries that the user ran here. It survives a reload, and a link cannot carry it. */
const ranHere = "ran here";

/** The form, the run, the picture's order and the browser's history, kept in step. */
export class AnswersBench {
  form = $state(defaultAnswersRequest());
  order = $state.raw(defaultOrder);
  /** A link filled in the form. It waits for Run, since it could name any model and so start any download. */
  linked = $state(false);
  readonly runner = new Runner(applyAnswersEvent);

  /** By the fragment of the request alone, since another order needs no other run. */
  #results: { key: string; run: AnswersRun }[] = [];

  constructor(readonly catalog: ModelCatalog) {}

  run(): void {
    const request = requestOfForm($state.snapshot(this.form));
    const fragment = toAnswersFragment(request, this.order);
    if (this.linked || fragment === location.hash) history.replaceState(ranHere, "", fragment);
    else history.pushState(ranHere, "", fragment);
    this.linked = false;
    void this.#start(request);
  }

  /** Repeats the run that was refused as too large, which is the one in the address. */
  allow(allowance: Allowance): void {
    const address = fromAnswersFragment(location.hash);
    if (address) void this.#start(address.request, allowance);
  }

  runWith(changes: Partial<AnswersRequest>): void {
    Object.assign(this.form, changes);
    this.run();
  }

  runExample(example: Partial<AnswersRequest>): void {
    this.form = { ...defaultAnswersRequest(), model: this.form.model, ...structuredClone(example) };
    this.run();
  }

  /** The address keeps the request that was run, whatever has been typed since. */
  reorder(order: Order): void {
    this.order = order;
    const address = fromAnswersFragment(location.hash);
    if (address) history.replaceState(history.state, "", toAnswersFragment(address.request, order));
  }

  /** Shows what the address asks for, after a load, Back or Forward. */
  followAddress(): void {
    const address = fromAnswersFragment(location.hash);
    const wanted = address && toAnswersFragment(address.request);
    const result = this.#results.findLast(({ key }) => key === wanted);
    this.form = address?.request ?? defaultAnswersRequest();
    this.order = address?.order ?? defaultOrder;
    const mayRun = history.state === ranHere && !this.form.model.some(isOnServer);
    this.linked = address !== null && !result && !mayRun;
    if (address && !result && !this.linked) void this.#start(address.request);
    else this.runner.show(result?.run ?? null);
  }

  async #start(request: AnswersRequest, allowance: Allowance = {}): Promise<void> {
    const key = toAnswersFragment(request);
    const run = await this.runner.start(newAnswersRun, (signal) => streamAnswers({ ...request, ...allowance }, signal));
    if (run) this.#results = [...this.#results, { key, run }].slice(-rememberedRuns);
    // Even a run that failed or was stopped may have downloaded a model.
    await this.catalog.refresh();
  }
}
