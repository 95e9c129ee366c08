// What makes a study of outputs: its items and factors, and what counts as an output's outcome.
import { defaultsOf, recorded } from "../api/fields";
import { fields } from "../api/generated/fields";
import type { GraphDocument, GraphRequest, SampleDocument, SampleRequest } from "../api/types";
import { defaultStudyOptions, type StudyOptions } from "../study/options";
import type { OwnMeasures } from "./statistics";
import type { ImportRequest } from "./import-files";

const outcomeNames = ["extract", "extract_last", "expect", "check", "diversity", "phrase", "pattern", "list"] as const;

export type OutcomeOptions = Omit<Pick<SampleRequest, (typeof outcomeNames)[number]>, "list"> & OwnMeasures;
export type SampleStudy = StudyOptions & OutcomeOptions;
/** An import's factors are the columns that it is grouped by. */
export type ImportStudy = Omit<SampleStudy, "by"> & Pick<GraphRequest, "outcome">;

export function defaultSampleStudy(): SampleStudy {
  return { ...defaultStudyOptions(), ...(defaultsOf(fields.SampleRequest, outcomeNames) as OutcomeOptions) };
}

export function defaultImportStudy(): ImportStudy {
  return defaultsOf(fields.GraphRequest, [
    "study",
    "item",
    "pool",
    "correlate",
    "outcome",
    ...outcomeNames,
  ]) as ImportStudy;
}

/** Without a study, the phrases of a request are those of its statistics, which the inspector has. */
export function studyOf<Options extends object>(document: SampleDocument | GraphDocument, defaults: Options): Options {
  const measures = document.study ? {} : { phrase: [], pattern: [], list: [] };
  return recorded({ ...document.request, ...measures }, defaults);
}

/** What asks for a document's study again. Its outputs have kept the columns that these name. */
export function studyOfReopened(document: GraphDocument): Partial<ImportRequest> {
  const { by, own_outcome, carry } = document.request;
  return { ...studyOf(document, defaultImportStudy()), ...(document.study && { by, only: [], own_outcome, carry }) };
}
