import type { ImportFile } from "../api/types";
import { readTextFile } from "../parts/form/text-file";
import { importBytes } from "../api/generated/fields";

export function pastedFile(text: string): File {
  return new File([text], "Pasted text");
}

/** All of the files or none, so that a comparison never lacks a part in silence. */
export async function readImportFiles(
  files: (Blob & { name: string })[],
): Promise<{ files: ImportFile[] } | { problem: string }> {
  if (files.length > 1 && files.reduce((bytes, file) => bytes + file.size, 0) > importBytes)
    return { problem: `These files are over ${importBytes / 1e6} MB together. Open fewer of them.` };
  const read: ImportFile[] = [];
  for (const file of files) {
    const result = await readTextFile(file, importBytes);
    if ("problem" in result) return result;
    read.push({ name: file.name, content: result.text });
  }
  return { files: read };
}

/** The page's control for the field `by`. */
export const groupByLabel = "Group by";

/** A document's warnings also serve the command line, so they name a field by its flag. */
export const withControlNames = (warning: string) => warning.replace(/(?<= )--by\b/g, `“${groupByLabel}”`);
