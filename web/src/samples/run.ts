import { applyStatusEvent, endedWith, newStatus, type RunStatus } from "../api/run-status";
import type { GraphDocument, GraphEvent, Output, SampleDocument, SampleEvent } from "../api/types";

export interface ArrivingCondition {
  label: string;
  /** How many outputs it will have. */
  count: number;
  /** Sparse, since outputs need not begin in order. */
  outputs: (Pick<Output, "text" | "finish"> | undefined)[];
}

/** All that a stream of `sample` or `graph` has said so far. */
export interface SamplesRun extends RunStatus {
  arriving: ArrivingCondition[];
  document: SampleDocument | GraphDocument | null;
}

export const newSamplesRun: SamplesRun = { ...newStatus, arriving: [], document: null };

function withoutEnd(text: string, codePoints: number): string {
  return codePoints ? Array.from(text).slice(0, -codePoints).join("") : text;
}

/** Leaves `run` as it was. */
export function applySamplesEvent(run: SamplesRun, event: SampleEvent | GraphEvent): SamplesRun {
  switch (event.event) {
    case "conditions": {
      const arriving = event.conditions.map(({ label }, at) => ({ label, count: event.counts[at] ?? 0, outputs: [] }));
      return { ...run, runsAhead: 0, progress: null, arriving };
    }
    // Whole outputs come where a proxy has dropped the header that asks for additions.
    case "outputs":
    case "additions": {
      const arriving = run.arriving.slice();
      // Only those that change are copied, since a study can have thousands.
      for (const index of new Set(event.outputs.map(({ condition }) => condition))) {
        const known = arriving[index];
        if (known) arriving[index] = { ...known, outputs: known.outputs.slice() };
      }
      for (const news of event.outputs) {
        const outputs = arriving[news.condition]?.outputs ?? [];
        const known = outputs[news.output]?.text ?? "";
        const text = "text" in news ? news.text : withoutEnd(known, news.removed) + news.added;
        outputs[news.output] = { text, finish: news.finish };
      }
      return { ...run, progress: null, arriving };
    }
    case "document":
      return endedWith(run, event.document);
    default:
      return applyStatusEvent(run, event);
  }
}

export function finishedOutputs({ outputs }: ArrivingCondition): number {
  return outputs.filter((output) => output?.finish).length;
}
