import { exactIds, type ExactPrompt } from "../parts/form/exact-prompts";
import { fields } from "../api/generated/fields";
import { placeholderNames, withoutUnusedChatText, withoutUnusedValues } from "../parts/form/prompts";
import type { SampleRequest } from "../api/types";
import { tableFills } from "../parts/form/value-table";
import { defaultsOf } from "../api/fields";
import { chatTextsOf } from "../parts/form/conversations";
import { defaultSampleStudy, type SampleStudy } from "./study-options";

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
  "messages",
  "prefill",
  "reasoning",
] as const;
const graphOptionNames = ["outline", "split", "merge", "merge_contrasts", "embedder", "stop_words"] as const;

/** A prompt with its own model and settings. */
export type PromptRow = Pick<SampleRequest, (typeof settingNames)[number]> & { prompt: string; temperature: number };
export type SampleForm = Pick<SampleRequest, "vary" | "vary_table" | "count" | "seed" | "engine" | "device"> & {
  rows: PromptRow[];
  study: SampleStudy;
};
export type GraphOptions = Pick<SampleRequest, (typeof graphOptionNames)[number]>;

function sampleDefaults<Name extends keyof SampleRequest>(names: readonly Name[]): Pick<SampleRequest, Name> {
  return defaultsOf(sampleFields, names) as Pick<SampleRequest, Name>;
}

export function defaultRow(): PromptRow {
  return { prompt: "", temperature: sampleFields.temperature.default[0], ...sampleDefaults(settingNames) };
}

export function defaultSampleForm(): SampleForm {
  return {
    rows: [defaultRow()],
    ...sampleDefaults(["vary", "vary_table", "count", "seed", "engine", "device"]),
    study: defaultSampleStudy(),
  };
}

export function defaultGraphOptions(): GraphOptions {
  return sampleDefaults(graphOptionNames);
}

/** The values, with every text of these rows that may have placeholders. */
export function variedIn({ vary, vary_table, study }: SampleForm, rows: PromptRow[]) {
  return {
    vary,
    vary_table,
    prompt: rows.flatMap((row) => [row.prompt, ...chatTextsOf(row)]),
    answer: [study.expect],
  };
}

/** Without what the form only remembers, and the server would refuse. */
export function withoutUnusedInput(form: SampleForm): SampleForm {
  const rows = form.rows.map((row) => withoutUnusedChatText({ ...row, stop: row.stop.filter(Boolean) }));
  const { vary, vary_table } = withoutUnusedValues(variedIn(form, rows));
  return { ...form, vary, vary_table, rows };
}

/** For each row, the ids that are sent in place of its text, or null. */
export function exactRows({ rows, vary }: SampleForm, exact: ExactPrompt[]): (number[][] | null)[] {
  return rows.map((row, index) => exactIds(exact, { ...row, prompt: [row.prompt], vary }, index));
}

export function toSampleRequest(form: SampleForm, exact: ExactPrompt[] = []): Partial<SampleRequest> {
  const { rows, vary_table, count, seed, engine, device, study } = form;
  const ids = exactRows(form, exact);
  const usesTable = rows.map((row) =>
    placeholderNames({ ...variedIn(form, [row]), answer: [] }).some((name) => tableFills(vary_table, name)),
  );
  const condition = rows.map((row, index) => {
    const prompt = ids[index] ? { prompt: [], prompt_token_ids: ids[index] } : { prompt: [row.prompt] };
    // The server refuses a table that its prompt does not use, which is right only if no prompt does.
    const table = usesTable[index] || !usesTable.includes(true) ? vary_table : "";
    const used = withoutUnusedValues({ ...variedIn(form, [row]), vary_table: table });
    return { ...row, ...prompt, temperature: [row.temperature], vary: used.vary, vary_table: used.vary_table };
  });
  return { condition, count, seed, engine, device, ...study };
}

/** Whether `form` asks for all that `earlier` did, and for further prompts. */
export function onlyAddsPrompts(form: SampleForm, earlier: SampleForm): boolean {
  const shared = withoutUnusedInput({ ...form, rows: form.rows.slice(0, earlier.rows.length) });
  const conditions = (asked: SampleForm) => JSON.stringify(toSampleRequest(asked).condition);
  return form.rows.length > earlier.rows.length && conditions(shared) === conditions(earlier);
}
