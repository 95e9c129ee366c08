import type { AnyDocument, Study } from "../api/types";
import { overlaid } from "../parts/view/picture-settings.svelte";

/** How a study is shown. None of it needs the program. */
export interface StudyDisplay {
  /** False while the kind's own view shows. */
  summary: boolean;
  /** The title of the study that shows. Empty for the first. */
  measure: string;
  /** Empty for the one that suits the design. */
  picture: "" | "means" | "items" | "table";
  /** The key of the chosen mark. Empty for that of the finding. */
  mark: string;
  /** The item that the kind's own view shows. */
  item: number;
}

export const defaultStudyDisplay: StudyDisplay = { summary: true, measure: "", picture: "", mark: "", item: 0 };

/** From a view's saved settings, which any program may have written. */
export function readStudyDisplay(settings: unknown): StudyDisplay {
  return overlaid(defaultStudyDisplay, (settings as { study?: unknown } | null | undefined)?.study);
}

/** For a new result, whose cells and items may be others. */
export function withoutSelection({ measure, picture }: StudyDisplay): StudyDisplay {
  return { ...defaultStudyDisplay, measure, picture };
}

export interface Studied {
  other_studies?: Study[];
}

/** The Summary shows a study's notes itself, under its finding. */
export function warningsBesideNotes({
  warnings,
  warning_codes,
}: Pick<AnyDocument, "warnings" | "warning_codes">): string[] {
  return warnings.filter((_, index) => warning_codes?.[index] !== "study");
}

/** `first` is the document's own study. */
export function shownStudy({ other_studies = [] }: Studied, first: Study, { measure }: StudyDisplay): Study {
  return other_studies.find(({ title }) => title === measure) ?? first;
}

export function shownItem({ items }: Study, { item }: StudyDisplay): number {
  return item in items ? item : 0;
}
