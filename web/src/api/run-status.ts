import type { AnyDocument, Problem, Progress, SampleEvent, WarningCode } from "./types";

/** What any stream says about its run, whatever the operation. */
export interface RunStatus {
  job: string | null;
  runsAhead: number;
  progress: Progress | null;
  activity: string | null;
  warnings: string[];
  /** The page goes by these, and never by the wording of a warning. */
  warningCodes: WarningCode[];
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
  warningCodes: [],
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
      return { ...run, warnings: [...run.warnings, event.text], warningCodes: [...run.warningCodes, event.code] };
    case "alive":
      return run;
    case "error":
      return { ...run, progress: null, problem: event.error, ended: true };
  }
}

/** The value of a request's field with which a refused run would go ahead. */
export function onlyChoice(
  problem: Problem | null | undefined,
  field: "chat" | "length" | "max_requests",
): string | undefined {
  return problem?.choices?.field === field ? problem.choices.options[0]?.value : undefined;
}

export function endedWith<Run extends RunStatus & { document: AnyDocument | null }>(
  run: Run,
  document: NonNullable<Run["document"]>,
): Run {
  const { warnings, warning_codes: warningCodes = [] } = document;
  return { ...run, progress: null, document, warnings, warningCodes, ended: true };
}

type Warned = Pick<AnyDocument, "warnings" | "warning_codes">;

/** The warnings of a document and of those that add to it, each once. Of its own, those that are `outdated` go. */
export function mergeWarnings(first: Warned, others: Warned[], outdated: WarningCode[] = []): Warned {
  const pairsOf = ({ warnings, warning_codes }: Warned) =>
    warnings.map((text, index) => [text, warning_codes?.[index] ?? "unknown"] as const);
  const codes = new Map([...pairsOf(first).filter(([, code]) => !outdated.includes(code)), ...others.flatMap(pairsOf)]);
  const hasCodes = [first, ...others].some((each) => each.warning_codes);
  return { warnings: [...codes.keys()], ...(hasCodes && { warning_codes: [...codes.values()] }) };
}
