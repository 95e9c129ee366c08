import type { GraphRequest, ImportFile } from "../api/types";
import { readTextFile } from "../parts/form/text-file.svelte";
import { importBytes } from "../api/generated/fields";
import type { ImportStudy } from "./study-options";

export type ImportRequest = Pick<GraphRequest, "column" | "by" | "per_file" | "only"> &
  Partial<ImportStudy & Pick<GraphRequest, "own_outcome" | "carry">> & { file: ImportFile[] };
type FileOptions = GraphRequest["per_file"][number];

/** The change of a request that has one file, counted from 1, read in another way. */
export function forFile({ per_file }: ImportRequest, file: number, change: FileOptions): Partial<ImportRequest> {
  const own = { file, ...per_file.find((each) => each.file === file), ...change };
  return { per_file: [...per_file.filter((each) => each.file !== file), own], only: [] };
}

/** The same for all of its files. */
export function forAllFiles(
  { per_file }: ImportRequest,
  change: Pick<FileOptions, "column" | "by">,
): Partial<ImportRequest> {
  const others = per_file.map((own) => Object.fromEntries(Object.entries(own).filter(([name]) => !(name in change))));
  return { ...change, per_file: others, only: [] };
}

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
