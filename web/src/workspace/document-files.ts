import { readDocument } from "../api/history";
import type { AnyDocument } from "../api/types";
import { readTextFile } from "../parts/form/text-file";

/** About the longest text that a browser can hold. */
const mostBytes = 500e6;

/** Whether a file claims to be a document. The program decides whether it is a good one. */
export async function looksLikeDocument(file: File): Promise<boolean> {
  if (!/\.(json|html?)$/i.test(file.name) || file.size > mostBytes) return false;
  const text = await file.text().catch(() => "");
  if (!/\.json$/i.test(file.name)) return text.includes('<script id="otherwords-data"');
  try {
    const value: unknown = JSON.parse(text);
    return ["format", "kind", "conditions"].every((name) => Object.hasOwn(value as object, name));
  } catch {
    // One that was cut short should be reported as such.
    return /^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"kind"/.test(text);
  }
}

export async function readDocumentFile(file: File): Promise<{ document: AnyDocument } | { problem: string }> {
  const read = await readTextFile(file, mostBytes);
  if ("problem" in read) return read;
  const reply = await readDocument({ name: file.name, content: read.text });
  return "error" in reply
    ? { problem: `${file.name} could not be opened. ${reply.error.message}` }
    : { document: reply };
}
