import type { AnyDocument } from "../../api/types";
import type { ModelCatalog } from "./model-catalog.svelte";
import type { Link } from "../links/workspace-context";
import type { ViewSettings } from "./entry.svelte";
import type { Journal } from "./journal.svelte";

/** The state of one view, as the workspace drives it. */
export interface Bench {
  readonly journal: Journal;
  readonly catalog: ModelCatalog;
  /** For the window's title. */
  readonly subject: string | undefined;
  /** What the opened document has that the page cannot show or edit, as sentences. */
  readonly limits: string[];
  /** Whether the screen has input that no result has yet. */
  readonly isEdited?: boolean;
  /** Whether its run was cut short, and nothing else is under way. */
  readonly canResume: boolean;
  /** Fills in the form, and runs nothing that could start a download or reach a server. */
  showLink(fragment: string): void;
  /** The document is of the bench's own kind. Contacts no model. */
  open(document: AnyDocument, settings: ViewSettings): void;
  /** The link leads to the bench's own view. */
  follow(link: Link): void;
  /** Runs the request of the opened document. */
  runAgain(): void;
  /** Finishes the run on the screen. */
  resume(): void;
  /** Resolves when what is being added to the result has arrived. */
  settled?(): Promise<void>;
  currentDocument(): AnyDocument | null;
  settings(): ViewSettings;
  stop(): void;
  /** Called before the user is taken elsewhere. */
  leave?(): void;
  /** Takes files that are not documents. */
  openFiles?(files: File[]): Promise<void>;
}
