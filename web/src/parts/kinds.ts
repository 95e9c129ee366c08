// The table of kinds of result. Each has a view, whose name is also its folder and the start of its addresses.
import type { AnyDocument } from "../api/types";

interface Row {
  kind: AnyDocument["kind"];
  /** The command that makes such a document. */
  operation: string;
  label: string;
  /** For a link that leads to the view. */
  hint: string;
}

export const views = {
  text: { kind: "score", operation: "score", label: "Text", hint: "Score it in Text, under its prompt" },
  tree: { kind: "tree", operation: "tree", label: "Tree", hint: "Grow a tree from there" },
  samples: { kind: "samples", operation: "sample", label: "Samples", hint: "Draw samples from there" },
  answers: {
    kind: "answers",
    operation: "answers",
    label: "Answers",
    hint: "Weigh it against its alternatives in Answers",
  },
} satisfies Record<string, Row>;

export type ViewName = keyof typeof views;

export const viewNames = Object.keys(views) as ViewName[];

export function viewOf(fragment: string): ViewName {
  const name = /^#(\w+)(\?|$)/.exec(fragment)?.[1];
  return viewNames.find((view) => view === name) ?? "text";
}

export function viewOfKind(kind: AnyDocument["kind"]): ViewName {
  return viewNames.find((view) => views[view].kind === kind) ?? "text";
}

export const labelOfKind = (kind: AnyDocument["kind"]) => views[viewOfKind(kind)].label;
