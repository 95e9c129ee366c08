import { call, callForFile } from "../api/client";
import type { AnyDocument, ErrorReply } from "../api/types";
import { viewOfKind, views } from "../parts/kinds";
import { currentSettings } from "../parts/view/controls";

function accepted<Reply extends object>(reply: Reply | ErrorReply): Reply {
  if ("error" in reply) throw new Error(reply.error.message);
  return reply;
}

export interface ExportOptions {
  format: "json" | "csv" | "html" | "pdf" | "tex";
  per?: string;
  excel?: boolean;
  keep_column?: string[];
  view?: object;
  width?: string;
  set?: string[];
}

export async function exportDocument(document: AnyDocument, options: ExportOptions): Promise<Blob> {
  return accepted(await callForFile("export", { document, ...options }));
}

/** With the settings of the picture that shows. */
export async function commandOf(document: AnyDocument): Promise<string> {
  const operation = "imported" in document ? "graph" : views[viewOfKind(document.kind)].operation;
  return accepted(
    await call<{ command: string }>("command", { operation, request: document.request, set: currentSettings() }),
  ).command;
}

/** Without the columns that the run did not use, and without the folders of its files. */
export async function shareable(document: AnyDocument): Promise<AnyDocument> {
  return accepted(await call<AnyDocument>("export", { document, format: "shareable" }));
}

/** What the document's CSV can have a row for. */
export async function unitsOf(document: AnyDocument): Promise<string[]> {
  return accepted(await call<{ units: string[] }>("page/units", { document })).units;
}

/** The columns of the user's table that a shared copy leaves out. */
export async function unusedColumns(document: AnyDocument): Promise<string[]> {
  if (!("table" in document.request && document.request.table)) return [];
  const columnsOf = ({ conditions }: AnyDocument) =>
    new Set(
      conditions.flatMap((each) =>
        Object.keys({ ...("regions" in each && each.regions?.[0]?.values), ...each.values }),
      ),
    );
  const shared = columnsOf(await shareable(document));
  return [...columnsOf(document)].filter((column) => !shared.has(column));
}
