import { vi } from "vitest";
import { afterReading } from "../../src/parts/form/value-table";

/** Has the page ask about a table, with the program's reply given here. */
export function knowTable(table: string, placeholders: string[]): Promise<void> {
  vi.stubGlobal("fetch", () => Promise.resolve(Response.json({ columns: placeholders, placeholders })));
  return new Promise((resolve) => afterReading(() => table, resolve));
}
