// What a run of samples asks for, and which of the outputs that are already drawn it keeps.
import { recorded } from "../api/fields";
import type { SampleDocument, SampleRequest, Sequel } from "../api/types";
import type { ExactPrompt } from "../parts/form/exact-prompts";
import { differOnlyIn } from "../study/options";
import { samplingOf } from "./document";
import { exactRows, onlyAddsPrompts, sampleFields, toSampleRequest, type SampleForm } from "./request";

/** `request` is what is sent. That of an opened document may ask for more than the form can. */
export type SeededForm = SampleForm & { seed: number; request: Partial<SampleRequest>; hasLink: boolean };

/** Sampled outputs, with the form that asked for them. */
export interface Sampled {
  form: SeededForm;
  document: SampleDocument;
}

export interface Sampling {
  form: SeededForm;
  sequel: Sequel;
  keepsDrawing: boolean;
}

export const moreOutputs = 30;

/** Drawn here, so that the address has it before the run begins. */
function newSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

export function exactTokenCount(form: SampleForm, exact: ExactPrompt[]): number {
  return exactRows(form, exact).flatMap((ids) => ids?.flat() ?? []).length;
}

export function samplingOfForm(
  typed: SampleForm,
  exact: ExactPrompt[],
  before: SeededForm | null,
  earlier: Sequel["earlier"],
): Sampling {
  // With the same seed, the outputs that are already drawn stay as they are.
  const extended = before && onlyAddsPrompts(typed, before) ? before : null;
  const form = { ...typed, seed: typed.seed ?? extended?.seed ?? newSeed() };
  const addsOutputs = form.seed === before?.seed && (extended !== null || form.count > before.count);
  return {
    form: { ...form, request: toSampleRequest(form, exact), hasLink: exactTokenCount(typed, exact) === 0 },
    sequel: addsOutputs ? { earlier } : {},
    keepsDrawing: extended !== null,
  };
}

/** The same outputs with the typed form's study, if only that has been changed. */
export function restudied({ form, document }: Sampled, typed: SampleForm, exact: ExactPrompt[]): Sampling | null {
  if (!document.complete) return null;
  const asked = toSampleRequest({ ...typed, seed: typed.seed ?? form.seed }, exact);
  if (!differOnlyIn(typed.study, asked, toSampleRequest(form, exact))) return null;
  return {
    form: { ...form, study: typed.study, request: { ...samplingOf(document, 0), ...typed.study, test_fork: [] } },
    sequel: { earlier: document },
    keepsDrawing: true,
  };
}

export function resumed({ form, document }: Sampled, change: Partial<SampleRequest> = {}, added = 0): Sampling {
  return {
    form: { ...form, count: form.count + added, request: { ...samplingOf(document, added), ...change } },
    sequel: { earlier: document, resume: true },
    keepsDrawing: true,
  };
}

export function withMoreOutputs(sampled: Sampled): Sampling {
  return resumed(sampled, {}, Math.min(moreOutputs, sampleFields.count.maximum - sampled.form.count));
}

export function withForkTested(sampled: Sampled, number: number): Sampling {
  const { test_fork: tested } = recorded(sampled.document.request, { test_fork: [] as number[] });
  return resumed(sampled, { test_fork: [...tested, number] });
}
