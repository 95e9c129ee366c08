import { streamGraph } from "../../api/client";
import { recorded } from "../../api/recorded";
import { applySamplesEvent, newSamplesRun } from "../../api/samples-run";
import {
  haveSameOutputs,
  statisticsOf,
  statisticsSettings,
  type OwnMeasures,
  type Statistics,
} from "../../api/statistics";
import type { SampleCondition } from "../../api/types";
import { Runner } from "../runner.svelte";
import { asImportFile, type Drawing } from "./drawing";

interface Reply {
  conditions: SampleCondition[];
  settings: string;
  statistics: Statistics | null;
  /** What `statistics` were asked for with. */
  basis: { exact: boolean; embedder: string; stop_words: string; measures: OwnMeasures };
  problem: string | null;
}

const noMeasures = (): OwnMeasures => ({ phrase: [], pattern: [], list: [] });

function basisOf({ merge, embedder, stop_words }: Drawing["options"], measures: OwnMeasures): Reply["basis"] {
  return { exact: merge === "exact", embedder, stop_words, measures };
}

/** Fetches statistics for outputs that are already drawn, since embedding them whole can take seconds. */
export class StatisticsFetcher {
  measures = $state.raw(noMeasures());
  readonly runner = new Runner(applySamplesEvent);

  #reply = $state.raw<Reply | null>(null);

  constructor(private readonly onfound: () => void) {}

  /** Takes a document's own statistics, or its lack of them, as the reply, so that opening it asks for nothing. */
  adopt({ document, options }: Drawing): void {
    this.cancel();
    this.measures = recorded(document.request, noMeasures());
    this.#reply = {
      conditions: document.conditions,
      settings: JSON.stringify(statisticsSettings(options, this.measures, document.request.seed ?? undefined)),
      statistics: statisticsOf(document),
      basis: basisOf(options, this.measures),
      problem: null,
    };
  }

  /** The drawing with the statistics that hold for it, as one request would have made them. */
  wholeDocument({ document, options }: Drawing): Drawing["document"] {
    const reply = this.replyFor(document.conditions);
    const holds = reply && JSON.stringify(reply.basis) === JSON.stringify(basisOf(options, reply.basis.measures));
    const found = holds ? reply.statistics : null;
    return {
      ...document,
      request: {
        ...document.request,
        ...options,
        ...(found ? reply?.basis.measures : noMeasures()),
        no_statistics: !found,
      },
      conditions: document.conditions.map((each, index) => ({
        ...each,
        diversity: found?.conditions[index]?.diversity ?? null,
      })),
      statistics: found?.method ?? null,
      phrases: found?.phrases ?? null,
      comparisons: found?.comparisons ?? null,
      modes: found?.modes ?? null,
      histogram: found?.histogram ?? null,
    } as Drawing["document"];
  }

  /** Null unless the last reply was about these outputs, as its figures name them by their places. */
  replyFor(conditions: SampleCondition[]): Reply | null {
    return this.#reply && haveSameOutputs(this.#reply.conditions, conditions) ? this.#reply : null;
  }

  /** Frees the server, which runs one job at a time. */
  cancel(): void {
    this.runner.show(null);
  }

  /** Asks nothing if the last reply still holds, unless `again`. */
  async fetch({ document, options }: Drawing, { again } = { again: false }): Promise<void> {
    const { measures } = this;
    const asked = statisticsSettings(options, measures, document.request.seed ?? undefined);
    const settings = JSON.stringify(asked);
    const earlier = this.replyFor(document.conditions);
    if (!document.complete || (earlier?.settings === settings && !again)) return;
    const request = { ...asked, file: [asImportFile(document)] };
    const run = await this.runner.start(newSamplesRun, (signal) => streamGraph(request, signal));
    if (!run) return;
    const found = run.document && "imported" in run.document ? statisticsOf(run.document) : null;
    this.#reply = {
      conditions: document.conditions,
      settings,
      // A mistyped pattern should not take the other figures away.
      statistics: found ?? earlier?.statistics ?? null,
      basis: found || !earlier ? basisOf(options, measures) : earlier.basis,
      problem: run.problem?.message ?? null,
    };
    if (found) this.onfound();
  }
}
