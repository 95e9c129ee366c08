import { exactPromptsOf, type ExactPrompt } from "../parts/form/exact-prompts";
import { recorded } from "../api/fields";
import { defaultRow, defaultSampleForm, type SampleForm } from "./request";
import type { SampleDocument, SampleRequest } from "../api/types";
import { defaultSampleStudy, studyOf } from "./study-options";

/** The nearest form to a document's request. It is `whole` if it asks for the same conditions. */
export function formOf(document: SampleDocument): { form: SampleForm; exact: ExactPrompt[]; whole: boolean } {
  const { request, conditions } = document;
  const overrides = request.condition as Partial<SampleRequest>[];
  const parts = (overrides.length ? overrides : [{}]).map((own: Partial<SampleRequest>) => {
    const hasOwnPrompt = own.prompt?.length || own.prompt_token_ids?.length;
    const part = { ...request, ...(hasOwnPrompt ? { prompt: [], prompt_token_ids: [] } : {}), ...own };
    // A request may give one value in place of a list.
    return {
      ...part,
      prompt: [part.prompt].flat(),
      model: [part.model].flat(),
      temperature: [part.temperature].flat(),
    };
  });
  const exact = parts.flatMap((part) => exactPromptsOf(part, conditions));
  const rows = parts.flatMap((part) => {
    const prompts = [...part.prompt, ...exactPromptsOf(part, conditions).map(({ text }) => text)];
    // A conversation may end with its own prompt.
    return (prompts.length ? prompts : [""]).flatMap((prompt) =>
      part.temperature.map((temperature) => ({ ...recorded(part, defaultRow()), prompt, temperature })),
    );
  });
  const vary = structuredClone(Object.fromEntries(parts.flatMap((part) => Object.entries(part.vary))));
  const vary_table = parts.find((part) => part.vary_table)?.vary_table ?? "";
  const count = parts[0]?.count ?? request.count;
  const whole = parts.every(
    (part) =>
      part.count === count &&
      (!part.vary_table || part.vary_table === vary_table) &&
      Object.entries(part.vary).every(([name, values]) => JSON.stringify(values) === JSON.stringify(vary[name])),
  );
  const { engine, device } = defaultSampleForm();
  return {
    form: {
      rows,
      vary,
      vary_table,
      count,
      seed: request.seed,
      ...recorded(request, { engine, device }),
      study: studyOf(document, defaultSampleStudy()),
    },
    exact,
    whole,
  };
}

/** The sampling that made a document, with `added` more outputs in each condition. */
export function samplingOf({ request }: SampleDocument, added: number): Partial<SampleRequest> {
  const condition = (request.condition as Partial<SampleRequest>[]).map((own) =>
    own.count === undefined ? own : { ...own, count: own.count + added },
  );
  return {
    ...request,
    max_requests: undefined,
    condition,
    count: request.count + added,
    ...(added > 0 && { own_outcome: [], test_fork: [] }),
  };
}
