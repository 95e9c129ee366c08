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

export function toSampleRequest({ rows, vary, count, seed }: SampleForm): Partial<SampleRequest> {
  const condition = rows.map((row) =>
    withoutUnusedValues({ ...row, prompt: [row.prompt], temperature: [row.temperature], vary }),
  );
  return { condition, count, seed };
}

/** Whether `form` asks for all that `earlier` did, and for further prompts. */
export function onlyAddsPrompts(form: SampleForm, earlier: SampleForm): boolean {
  const shared = withoutUnusedInput({ ...form, rows: form.rows.slice(0, earlier.rows.length) });
  const conditions = (asked: SampleForm) => JSON.stringify(toSampleRequest(asked).condition);
  return form.rows.length > earlier.rows.length && conditions(shared) === conditions(earlier);
}
