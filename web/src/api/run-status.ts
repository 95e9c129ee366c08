import type { Problem, Progress, SampleEvent } from "./types";

/** What any stream says about its run, whatever the operation. */
export interface RunStatus {
  job: string | null;
  runsAhead: number;
  progress: Progress | null;
  activity: string | null;
  warnings: string[];
  problem: Problem | null;
  ended: boolean;
}

type StatusEvent = Extract<SampleEvent, { event: "queued" | "progress" | "activity" | "warning" | "alive" | "error" }>;

export const newStatus: RunStatus = {
  job: null,
  runsAhead: 0,
  progress: null,
  activity: null,
  warnings: [],
  problem: null,
  ended: false,
};

export function applyStatusEvent<Run extends RunStatus>(run: Run, event: StatusEvent): Run {
  switch (event.event) {
    case "queued":
      return { ...run, job: event.job, runsAhead: event.ahead };
    case "progress":
      return { ...run, runsAhead: 0, progress: event };
    case "activity":
      return { ...run, runsAhead: 0, progress: null, activity: event.text };
    case "warning":
      return { ...run, warnings: [...run.warnings, event.text] };
    case "alive":
      return run;
    case "error":
      return { ...run, progress: null, problem: event.error, ended: true };
  }
}
