// Only the program reads a table of values. The form asks it for the names, to tell which placeholders it fills.
import { SvelteMap } from "svelte/reactivity";
import { call } from "../../api/client";

interface Names {
  columns: string[];
  placeholders: string[];
  row_count: number;
}

const none: Names = { columns: [], placeholders: [], row_count: 0 };
const mostRemembered = 32;
const known = new SvelteMap<string, Names>();
/** Stands in while a table is being read or is half typed, so that the form does not flicker. */
let latest = none;

export function namesInTable(table: string): Names {
  return table.trim() ? (known.get(table) ?? latest) : none;
}

export const tableFills = (table: string, name: string) => namesInTable(table).placeholders.includes(name);

export async function readTable(table: string): Promise<void> {
  if (!table.trim()) latest = none;
  if (!table.trim() || known.has(table)) return;
  const reply = await call<Names>("page/values", { table });
  // A run sends such a table as it is, and so gets the error.
  if ("error" in reply) return;
  known.set(table, (latest = reply));
  for (const old of [...known.keys()].slice(0, -mostRemembered)) known.delete(old);
}

/** Does `work` once the names of the form's table are known, which is at once unless it has just been changed. */
export function afterReading(currentTable: () => string, work: () => void): void {
  const table = currentTable();
  if (!table.trim() || known.has(table)) work();
  else void readTable(table).then(() => (table === currentTable() ? work() : afterReading(currentTable, work)));
}
