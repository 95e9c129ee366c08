import { exactIds, type ExactPrompt } from "./exact-prompts";
import { fields } from "./generated/fields";
import { withoutUnusedChatText, withoutUnusedValues } from "./prompts";
import type { SampleRequest } from "./types";

export const sampleFields = fields.SampleRequest;

const settingNames = [
  "model",
  "length",
  "top_k",
  "top_p",
  "min_p",
  "stop",
  "start",
  "special",
  "chat",
  "system",
  "prefill",
] as const;
const graphOptionNames = ["split", "merge", "merge_contrasts", "embedder", "stop_words"] as const;

/** A prompt with its own model and settings. */
export type PromptRow = Pick<SampleRequest, (typeof settingNames)[number]> & { prompt: string; temperature: number };
export type SampleForm = Pick<SampleRequest, "vary" | "count" | "seed"> & { rows: PromptRow[] };
export type GraphOptions = Pick<SampleRequest, (typeof graphOptionNames)[number]>;

function defaultsOf<Name extends keyof SampleRequest>(names: readonly Name[]): Pick<SampleRequest, Name> {
  const defaults = names.map((name): [string, unknown] => [name, structuredClone(sampleFields[name].default)]);
  return Object.fromEntries(defaults) as Pick<SampleRequest, Name>;
}

export function defaultRow(): PromptRow {
  return { prompt: "", temperature: sampleFields.temperature.default[0], ...defaultsOf(settingNames) };
}

export function defaultSampleForm(): SampleForm {
  return { rows: [defaultRow()], ...defaultsOf(["vary", "count", "seed"]) };
}

export function defaultGraphOptions(): GraphOptions {
  return defaultsOf(graphOptionNames);
}

/** Without what the form only remembers, and the server would refuse. */
export function withoutUnusedInput(form: SampleForm): SampleForm {
  const { vary } = withoutUnusedValues({ prompt: form.rows.map((row) => row.prompt), vary: form.vary });
  const rows = form.rows.map((row) => withoutUnusedChatText({ ...row, stop: row.stop.filter(Boolean) }));
  return { ...form, vary, rows };
}

/** For each row, the ids that are sent in place of its text, or null. */
export function exactRows({ rows, vary }: SampleForm, exact: ExactPrompt[]): (number[][] | null)[] {
  return rows.map((row, index) => exactIds(exact, { ...row, prompt: [row.prompt], vary }, index));
}

export function toSampleRequest(form: SampleForm, exact: ExactPrompt[] = []): Partial<SampleRequest> {
  const { rows, vary, count, seed } = form;
  const ids = exactRows(form, exact);
  const condition = rows.map((row, index) => {
    const prompt = ids[index] ? { prompt: [], prompt_token_ids: ids[index] } : { prompt: [row.prompt] };
    return withoutUnusedValues({ ...row, ...prompt, temperature: [row.temperature], vary });
  });
  return { condition, count, seed };
}

/** Whether `form` asks for all that `earlier` did, and for further prompts. */
export function onlyAddsPrompts(form: SampleForm, earlier: SampleForm): boolean {
  const shared = withoutUnusedInput({ ...form, rows: form.rows.slice(0, earlier.rows.length) });
  const conditions = (asked: SampleForm) => JSON.stringify(toSampleRequest(asked).condition);
  return form.rows.length > earlier.rows.length && conditions(shared) === conditions(earlier);
}
