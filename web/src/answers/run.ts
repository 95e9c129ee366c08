import { applyStatusEvent, endedWith, newStatus, type RunStatus } from "../api/run-status";
import type { AnswersDocument, AnswersEvent } from "../api/types";

export interface AnswersRun extends RunStatus {
  document: AnswersDocument | null;
}

export const newAnswersRun: AnswersRun = { ...newStatus, document: null };

export function applyAnswersEvent(run: AnswersRun, event: AnswersEvent): AnswersRun {
  if (event.event === "preview") return { ...run, document: event.document };
  if (event.event !== "document") return applyStatusEvent(run, event);
  return endedWith(run, event.document);
}
