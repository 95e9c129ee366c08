import { textBytes } from "../../api/generated/fields";

function decodingProblem(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  if (mark === 0xfffe || mark === 0xfeff) return "is in UTF-16. Save it as UTF-8";
  if (bytes.includes(0)) return "holds zero bytes, so it is not UTF-8 text. Save it as plain text in UTF-8";
  const lines = new TextDecoder().decode(bytes).split("\n");
  const line = lines.findIndex((text) => text.includes("\ufffd")) + 1;
  return `is not UTF-8: line ${line} has a byte of another encoding, such as Windows-1252. Save it as UTF-8`;
}

export async function readTextFile(
  file: Blob & { name: string },
  mostBytes = textBytes,
): Promise<{ text: string } | { problem: string }> {
  if (file.size > mostBytes) return { problem: `${file.name} is over ${mostBytes / 1e6} MB. Open a part of it.` };
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return { problem: `${file.name} could not be read. Check that it is a file, and open it again.` };
  const bytes = new Uint8Array(buffer);
  try {
    if (!bytes.includes(0)) return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    // The cause is named below.
  }
  return { problem: `${file.name} ${decodingProblem(bytes)}, and open it again.` };
}
