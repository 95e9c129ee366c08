import { call } from "../api/client";
import type { components } from "../api/generated/schema";
import { applyStatusEvent, newStatus, type RunStatus } from "../api/run-status";
import type { ScoreDocument, ScoreEvent } from "../api/types";

export type TableOutline = components["schemas"]["TableOutline"];

export const outlineTable = (table: string) => call<TableOutline>("table", { table });

/** Words and regions come only with the document, so until then a run has just its progress. */
export interface TableRun extends RunStatus {
  /** How many rows are done, counting each once for each model. */
  scored: number;
  document: ScoreDocument | null;
}

export const newTableRun: TableRun = { ...newStatus, scored: 0, document: null };

export function applyTableEvent(run: TableRun, event: ScoreEvent): TableRun {
  if (event.event === "document") return { ...run, progress: null, document: event.document, ended: true };
  if (event.event !== "tokens") return applyStatusEvent(run, event);
  const endsRow = event.first_token + event.tokens.length === event.token_count;
  return { ...run, runsAhead: 0, progress: null, scored: run.scored + (endsRow ? 1 : 0) };
}
