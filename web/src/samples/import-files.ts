import type { ImportFile } from "../api/types";
import { readTextFile } from "../parts/form/text-file";

/** The server's limit on an import. */
const mostBytes = 200e6;

export function pastedFile(text: string): File {
  return new File([text], "Pasted text");
}

/** All of the files or none, so that a comparison never lacks a part in silence. */
export async function readImportFiles(
  files: (Blob & { name: string })[],
): Promise<{ files: ImportFile[] } | { problem: string }> {
  if (files.length > 1 && files.reduce((bytes, file) => bytes + file.size, 0) > mostBytes)
    return { problem: `These files are over ${mostBytes / 1e6} MB together. Open fewer of them.` };
  const read: ImportFile[] = [];
  for (const file of files) {
    const result = await readTextFile(file, mostBytes);
    if ("problem" in result) return result;
    read.push({ name: file.name, content: result.text });
  }
  return { files: read };
}
