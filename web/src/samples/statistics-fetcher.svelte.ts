import { tick } from "svelte";
import { streamGraph } from "../api/client";
import { recorded } from "../api/fields";
import { applySamplesEvent, newSamplesRun } from "./run";
import {
  haveSameOutputs,
  noMeasures,
  statisticsOf,
  statisticsSettings,
  testsPairs,
  type OwnMeasures,
  type Statistics,
} from "./statistics";
import type { SampleCondition } from "../api/types";
import { Runner } from "../parts/state/runner.svelte";
import { asImportFile, type Drawing } from "./drawing";

interface Reply {
  conditions: SampleCondition[];
  settings: string;
  statistics: Statistics | null;
  /** What `statistics` were asked for with. */
  basis: { exact: boolean; embedder: string; stop_words: string; measures: OwnMeasures };
  problem: string | null;
}

function basisOf({ merge, embedder, stop_words }: Drawing["options"], measures: OwnMeasures): Reply["basis"] {
  return { exact: merge === "exact", embedder, stop_words, measures };
}

/** Fetches statistics for outputs that are already drawn, since embedding them whole can take seconds. */
export class StatisticsFetcher {
  measures = $state.raw(noMeasures());
  readonly runner = new Runner(applySamplesEvent);

  #reply = $state.raw<Reply | null>(null);
  #fetching = Promise.resolve();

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
        // Those of a study made its measures, with or without statistics.
        ...(!document.study && (found ? reply?.basis.measures : noMeasures())),
        no_statistics: !found,
      },
      conditions: document.conditions.map((each, index) => ({
        ...each,
        diversity: found?.conditions[index]?.diversity ?? null,
      })),
      statistics: found?.method ?? null,
      phrases: found?.phrases ?? null,
      comparisons: found && (testsPairs(document) ? found.comparisons : []),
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

  /** Resolves when no statistics are on their way. */
  async settled(): Promise<void> {
    for (let awaited; awaited !== this.#fetching; await tick()) await (awaited = this.#fetching);
  }

  /** Asks nothing if the last reply still holds, unless `again`. */
  fetch(drawing: Drawing, { again } = { again: false }): void {
    const { document, options } = drawing;
    const settings = JSON.stringify(statisticsSettings(options, this.measures, document.request.seed ?? undefined));
    if (document.complete && (again || this.replyFor(document.conditions)?.settings !== settings))
      this.#fetching = this.#fetch(drawing, settings);
  }

  /** A mistyped pattern or list must not take the other figures away, so what was last accepted is tried in its place. */
  async #fetch({ document, options }: Drawing, settings: string): Promise<void> {
    const { pattern, list } = this.#reply?.statistics ? this.#reply.basis.measures : noMeasures();
    const tries = [this.measures, { ...this.measures, pattern }, { ...this.measures, pattern, list }];
    const { conditions } = document;
    let problem: string | null = null;
    for (const measures of tries.filter((each, index) => JSON.stringify(each) !== JSON.stringify(tries[index - 1]))) {
      const asked = statisticsSettings(options, measures, document.request.seed ?? undefined);
      const request = { ...asked, file: [asImportFile(document)] };
      const run = await this.runner.start(newSamplesRun, (signal) => streamGraph(request, signal));
      if (!run) return;
      problem ??= run.problem?.message ?? null;
      const statistics = run.document && "imported" in run.document ? statisticsOf(run.document) : null;
      if (statistics) {
        this.#reply = { conditions, settings, statistics, basis: basisOf(options, measures), problem };
        return this.onfound();
      }
      if (run.problem?.code !== "bad_request") break;
    }
    const earlier = this.replyFor(conditions) ?? { statistics: null, basis: basisOf(options, this.measures) };
    this.#reply = { ...earlier, conditions, settings, problem };
  }
}
