import { call, callForFile } from "../api/client";
import type { AnyDocument, ErrorReply } from "../api/types";

function accepted<Reply extends object>(reply: Reply | ErrorReply): Reply {
  if ("error" in reply) throw new Error(reply.error.message);
  return reply;
}

export interface ExportOptions {
  format: "json" | "csv" | "html";
  per?: string;
  excel?: boolean;
  keep_column?: string[];
  view?: object;
}

export async function exportDocument(document: AnyDocument, options: ExportOptions): Promise<Blob> {
  return accepted(await callForFile("export", { document, ...options }));
}

export async function commandOf(document: AnyDocument): Promise<string> {
  const operation = "imported" in document ? "graph" : document.kind === "samples" ? "sample" : document.kind;
  return accepted(await call<{ command: string }>("command", { operation, request: document.request })).command;
}

/** Without the columns that the run did not use, and without the folders of its files. */
export async function shareable(document: AnyDocument): Promise<AnyDocument> {
  return accepted(await call<AnyDocument>("export", { document, format: "shareable" }));
}
