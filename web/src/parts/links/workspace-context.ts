import { getContext, setContext } from "svelte";
import type { AnyDocument } from "../../api/types";

/** All that a model has read at some place in a view. Only a server that gives no ids leaves them null. */
export interface Place {
  /** As a request names it. */
  model: string;
  tokenIds: number[] | null;
  text: string;
}

/** A way from one view into another. */
export type Link =
  | { to: "tree" | "samples"; after: Place }
  | { to: "answers"; after: Place; candidates: string[]; exact: boolean; why?: boolean }
  /** `tokenIds` are those of `text`, if they are known. `inspected` is where the chosen word begins in it. */
  | { to: "text"; after: Place; text: string; tokenIds: number[] | null; inspected: number };

/** What any view can ask of the page around it. */
export interface Workspace {
  /** Runs at once. Back returns to the view as it was. */
  follow(link: Link): void;
  /** Draws a document as it is, and contacts neither a model nor a server. */
  open(document: AnyDocument, origin: { example: string } | { file: string }): void;
  /** Documents, exported pages, texts, tables or logs. */
  openFiles(files: File[]): Promise<void>;
  /** The whole document of what the current view shows, whose request makes it again. Null if it shows none. */
  currentDocument(): Promise<AnyDocument | null>;
  /** How the current view shows it: the `view` of a saved run and of an exported page. */
  currentView(): Record<string, unknown>;
}

const key = Symbol("workspace");

export function provideWorkspace(workspace: Workspace): void {
  setContext(key, workspace);
}

/** Null in an exported file, which has no program behind it, and so no links. */
export function useWorkspace(): Workspace | null {
  return getContext<Workspace | undefined>(key) ?? null;
}
