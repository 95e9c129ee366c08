// A request as the fragment of a URL, such as #samples?prompt=Hi&2.prompt=Ho&2.top_p=0.9&seed=7. Defaults are left out.
import { defaultGraphOptions, defaultRow, defaultSampleForm, type GraphOptions, type SampleForm } from "./request";
import { appendLists, appendSettings, appendValues, readLists, readSettings, readValues } from "../parts/state/query";
import { defaultSampleStudy, type SampleStudy } from "./study-options";

const prefix = "#samples?";

const rowPrefix = (index: number) => (index ? `${index + 1}.` : "");

function numberOrNull(text: string | null): number | null {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : null;
}

function appendStudy(query: URLSearchParams, { list, ...settings }: SampleStudy): void {
  appendSettings(query, settings, defaultSampleStudy());
  appendLists(query, list);
}

export function toSamplesFragment({ rows, vary, study, ...shared }: SampleForm, graph: GraphOptions): string {
  const query = new URLSearchParams();
  rows.forEach(({ prompt, ...settings }, index) => {
    const own = new URLSearchParams({ prompt });
    appendSettings(own, settings, defaultRow());
    for (const [name, value] of own) query.append(rowPrefix(index) + name, value);
  });
  appendValues(query, vary);
  appendSettings(query, shared, defaultSampleForm());
  appendStudy(query, study);
  appendSettings(query, graph, defaultGraphOptions());
  return prefix + query.toString();
}

export function fromSamplesFragment(fragment: string): { form: SampleForm; graph: GraphOptions } | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  const rows: SampleForm["rows"] = [];
  while (query.has(`${rowPrefix(rows.length)}prompt`)) {
    const start = rowPrefix(rows.length);
    const own = new URLSearchParams(
      [...query].filter(([name]) => name.startsWith(start)).map(([name, value]) => [name.slice(start.length), value]),
    );
    rows.push({ ...readSettings(own, defaultRow()), length: numberOrNull(own.get("length")) });
  }
  if (!rows.length) return null;
  const count = numberOrNull(query.get("count")) ?? defaultSampleForm().count;
  const graph = readSettings(query, defaultGraphOptions());
  if (query.get("merge") === "exact") graph.merge = "exact";
  const study = { ...readSettings(query, defaultSampleStudy()), list: readLists(query) };
  const values = { vary: readValues(query), vary_table: query.get("vary_table") ?? "" };
  const { engine, device } = readSettings(query, defaultSampleForm());
  return { form: { rows, ...values, engine, device, count, seed: numberOrNull(query.get("seed")), study }, graph };
}

/** Only the names, for an import that ends before it is saved. */
export function toImportFragment(names: string[]): string {
  return prefix + new URLSearchParams(names.map((name) => ["file", name])).toString();
}

export function importedNames(fragment: string): string[] {
  return fragment.startsWith(prefix) ? new URLSearchParams(fragment.slice(prefix.length)).getAll("file") : [];
}
