import { call } from "./client";
import type { components } from "./generated/schema";
import type { AnyDocument } from "./types";

type Schemas = components["schemas"];
export type RunSummary = Schemas["RunSummary"];
export type RunVersion = Schemas["RunVersions"]["versions"][number];
export type RunChange = Partial<Omit<Schemas["HistoryChangeRequest"], "id">>;

export const listRuns = (search: string, skip: number, limit: number) =>
  call<Schemas["HistoryPage"]>("history/list", { search, skip, limit });

export const loadRun = (id: string, version?: number) => call<Schemas["SavedRun"]>("history/load", { id, version });

export const listVersions = (id: string) => call<Schemas["RunVersions"]>("history/versions", { id });

export const saveRun = (run: { id: string; document: AnyDocument; view: object; base: number; supersedes: boolean }) =>
  call<RunSummary>("history/save", run);

export const changeRun = (id: string, change: RunChange) => call<RunSummary>("history/change", { id, ...change });

export const loadDraft = () => call<{ draft: object | null }>("draft");

export const saveDraft = (draft: object | null) => call<object>("draft/save", { draft });

/** Checks a document, or takes it out of an exported page. */
export const readDocument = (file: { name: string; content: string }) => call<AnyDocument>("read", { file });
