import type { AnyDocument } from "../api/types";

export const viewLabels = { text: "Text", tree: "Tree", samples: "Samples", answers: "Answers" };

export type ViewName = keyof typeof viewLabels;

export function viewOf(fragment: string): ViewName {
  const name = /^#(\w+)(\?|$)/.exec(fragment)?.[1] ?? "";
  return Object.hasOwn(viewLabels, name) ? (name as ViewName) : "text";
}

export function viewOfKind(kind: AnyDocument["kind"]): ViewName {
  return kind === "score" ? "text" : kind;
}
