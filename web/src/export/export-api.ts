import type { ErrorReply } from "../api/types";
import type { AnyDocument } from "./provenance";

async function post(route: string, body: object): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The page lost contact with otherwords. Check that the program is still running.");
  });
  if (reply.ok) return reply;
  const refusal = (await reply.json().catch(() => null)) as Partial<ErrorReply> | null;
  throw new Error(refusal?.error?.message ?? `The server answered with status ${reply.status}.`);
}

export async function exportDocument(
  document: AnyDocument,
  options: { format: "json" | "csv" | "html"; per?: string; view?: object },
): Promise<Blob> {
  return (await post("export", { document, ...options })).blob();
}

export async function commandOf(document: AnyDocument): Promise<string> {
  const operation = "imported" in document ? "graph" : document.kind === "samples" ? "sample" : document.kind;
  const reply = await post("command", { operation, request: document.request });
  return ((await reply.json()) as { command: string }).command;
}
