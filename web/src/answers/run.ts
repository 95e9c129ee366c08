import { applyStatusEvent, endedWith, newStatus, type RunStatus } from "../api/run-status";
import type { AnswersDocument, AnswersEvent } from "../api/types";

/** Ranks and ratios need every candidate and condition, so there is nothing to show before the document. */
export interface AnswersRun extends RunStatus {
  document: AnswersDocument | null;
}

export const newAnswersRun: AnswersRun = { ...newStatus, document: null };

export function applyAnswersEvent(run: AnswersRun, event: AnswersEvent): AnswersRun {
  if (event.event !== "document") return applyStatusEvent(run, event);
  return endedWith(run, event.document);
}
