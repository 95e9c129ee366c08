import { call, callForFile } from "../api/client";
import type { AnyDocument, ErrorReply } from "../api/types";

function accepted<Reply extends object>(reply: Reply | ErrorReply): Reply {
  if ("error" in reply) throw new Error(reply.error.message);
  return reply;
}

export async function exportDocument(
  document: AnyDocument,
  options: { format: "json" | "csv" | "html"; per?: string; view?: object },
): Promise<Blob> {
  return accepted(await callForFile("export", { document, ...options }));
}

export async function commandOf(document: AnyDocument): Promise<string> {
  const operation = "imported" in document ? "graph" : document.kind === "samples" ? "sample" : document.kind;
  return accepted(await call<{ command: string }>("command", { operation, request: document.request })).command;
}
