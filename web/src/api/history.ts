import { call } from "./client";
import type { components } from "./generated/schema";
import type { AnyDocument } from "./types";

type Schemas = components["schemas"];
export type RunSummary = Schemas["RunSummary"];
export type RunChange = Partial<{ name: string; pinned: boolean; deleted: boolean; view: object }>;

export const listRuns = (search: string, skip: number, limit: number) =>
  call<Schemas["HistoryPage"]>("history/list", { search, skip, limit });

export const loadRun = (id: string) => call<Schemas["SavedRun"]>("history/load", { id });

export const saveRun = (id: string, document: AnyDocument, view: object) =>
  call<RunSummary>("history/save", { id, document, view });

export const changeRun = (id: string, change: RunChange) => call<RunSummary>("history/change", { id, ...change });

export const loadDraft = () => call<{ draft: object | null }>("draft");

export const saveDraft = (draft: object | null) => call<object>("draft/save", { draft });

/** Checks a document, or takes it out of an exported page. */
export const readDocument = (file: { name: string; content: string }) => call<AnyDocument>("read", { file });
