import { readDocument } from "../api/history";
import type { AnyDocument } from "../api/types";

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
  if (file.size > mostBytes)
    return { problem: `${file.name} is over ${mostBytes / 1e6} MB. Open it with the command line.` };
  const content = await file.text().catch(() => null);
  if (content === null)
    return { problem: `${file.name} could not be read. Check that it is a file, and open it again.` };
  const reply = await readDocument({ name: file.name, content });
  return "error" in reply
    ? { problem: `${file.name} could not be opened. ${reply.error.message}` }
    : { document: reply };
}

/** Logs and models' outputs usually come in these formats, and texts and tables of stimuli in others. */
export const holdsOutputs = ({ name }: File) => /\.(jsonl?|ndjson|eval|zip)(\.gz)?$/i.test(name);
