import { streamGraph } from "../../api/client";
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
  problem: string | null;
}

/** Fetches statistics for outputs that are already drawn, since embedding them whole can take seconds. */
export class StatisticsFetcher {
  measures = $state.raw<OwnMeasures>({ phrase: [], pattern: [], list: [] });
  readonly runner = new Runner(applySamplesEvent);

  #reply = $state.raw<Reply | null>(null);

  /** Null unless the last reply was about these outputs, as its figures name them by their places. */
  replyFor(conditions: SampleCondition[]): Reply | null {
    return this.#reply && haveSameOutputs(this.#reply.conditions, conditions) ? this.#reply : null;
  }

  /** Frees the server, which runs one job at a time. */
  cancel(): void {
    this.runner.show(null);
  }

  /** Asks nothing if the last reply still holds, unless `again`. */
  async fetch({ document, options }: Drawing, seed?: number, { again } = { again: false }): Promise<void> {
    const asked = statisticsSettings(options, this.measures, seed);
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
      problem: run.problem?.message ?? null,
    };
  }
}
