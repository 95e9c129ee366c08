import type { components } from "../api/generated/schema";
import { sampleFields, type GraphOptions } from "./request";
import type {
  Comparison,
  GraphDocument,
  GraphRequest,
  HistogramBin,
  Mode,
  Phrase,
  SampleCondition,
  SampleDocument,
} from "../api/types";
import type { ChosenList } from "../api/word-lists";

type Schemas = components["schemas"];

export interface Statistics {
  method: Schemas["StatisticsMethod"];
  phrases: Phrase[];
  comparisons: Comparison[];
  modes: Mode[];
  histogram: HistogramBin[];
  /** With their diversity. */
  conditions: SampleCondition[];
}

/** What the user asks to have counted. */
export interface OwnMeasures {
  phrase: string[];
  pattern: string[];
  list: ChosenList[];
}

export const noMeasures = (): OwnMeasures => ({ phrase: [], pattern: [], list: [] });

/** Only what statistics depend on, so that equal settings mean equal results. Of merging, that is whether it is exact. */
export function statisticsSettings(options: GraphOptions, measures: OwnMeasures, seed?: number): Partial<GraphRequest> {
  const { merge, embedder, stop_words } = options;
  const merging = merge === "exact" ? { merge } : { merge: sampleFields.merge.default, embedder };
  return { ...merging, stop_words, seed, ...measures };
}

export function statisticsOf(document: GraphDocument | SampleDocument): Statistics | null {
  const { statistics: method, phrases, comparisons, modes, histogram, conditions } = document;
  if (!method || !phrases || !comparisons || !modes || !histogram) return null;
  return { method, phrases, comparisons, modes, histogram, conditions };
}

/** Where sampled conditions are a study's items, its effects take the place of a test for each pair. */
export function testsPairs(document: GraphDocument | SampleDocument): boolean {
  return "imported" in document || !document.study || document.study.item === "output";
}

export function haveSameOutputs(first: SampleCondition[], second: SampleCondition[]): boolean {
  const same = ({ label, outputs }: SampleCondition, other?: SampleCondition) =>
    label === other?.label &&
    outputs.length === other.outputs.length &&
    outputs.every(({ text }, index) => text === other.outputs[index]?.text);
  return first.length === second.length && first.every((condition, index) => same(condition, second[index]));
}
