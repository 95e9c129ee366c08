import { call } from "../api/client";
import type { components } from "../api/generated/schema";
import { applyStatusEvent, newStatus, type RunStatus } from "../api/run-status";
import type { ScoreDocument, ScoreEvent } from "../api/types";
import type { ColumnRoles } from "./layout/table/rows";

export type TableOutline = components["schemas"]["TableOutline"];

type TableRequest = Partial<components["schemas"]["TableRequest"]>;

export const outlineTable = (request: TableRequest) => call<TableOutline>("table", request);

/** How the form reads its table. */
export interface TableRoles extends ColumnRoles, Required<Pick<TableRequest, "header" | "join_by" | "region_mark">> {
  /** Further columns of texts. */
  also: string[];
  /** Whether `column` has the good text of a minimal pair, and the first of `also` the bad one. */
  pairs: boolean;
}

export const noRoles = (): TableRoles => ({
  column: "",
  also: [],
  pairs: false,
  context_column: "",
  region_column: "",
  header: "auto",
  join_by: [],
  region_mark: null,
});

/** The form shows every role, so what it leaves empty is meant to be. */
export function tableFields(roles: TableRoles) {
  const { column, also, context_column, region_column, header, join_by, region_mark } = roles;
  return {
    context_column,
    region_column,
    header,
    join_by,
    region_mark,
    column: also.length ? [column, ...also] : column,
    no_context: column !== "" && !roles.context_column,
  };
}

/** As `tableFields`, for scoring, where the columns of a pair have fields of their own. */
export function scoredFields(roles: TableRoles) {
  const fields = tableFields(roles);
  return roles.pairs ? { ...fields, column: "", good: roles.column, bad: roles.also[0] ?? "" } : fields;
}

/** The columns of a minimal pair, going by their names. */
export function likelyPair(columns: string[]): { good: string; bad: string } | null {
  const named = (words: string) =>
    columns.find((column) => new RegExp(`(^|[^a-z])(${words})($|[^a-z])`, "i").test(column));
  const [good, bad] = [
    named("good|grammatical|acceptable|correct"),
    named("bad|ungrammatical|unacceptable|incorrect|wrong"),
  ];
  return good && bad && good !== bad ? { good, bad } : null;
}

export function asPairs(roles: TableRoles, { good, bad }: { good: string; bad: string }): TableRoles {
  return { ...roles, column: good, also: [bad], pairs: true, region_column: "", join_by: [], region_mark: null };
}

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
