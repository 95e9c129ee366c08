import type { AnyDocument } from "../api/types";
import { subjectOf } from "./provenance";
import { labelOfKind } from "../parts/kinds";

/** Letters, digits and hyphens only, so that neither a shell nor `\includegraphics` stumbles over it. */
export function fileName(document: AnyDocument | null, extension: string, detail = ""): string {
  const words = document ? (subjectOf(document).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 6) : [];
  const subject = Array.from(words.join("-")).slice(0, 40).join("").replace(/-$/, "");
  const parts = [document ? labelOfKind(document.kind) : "otherwords", subject, detail];
  return `${parts.filter(Boolean).join("-").toLowerCase()}.${extension}`;
}

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
