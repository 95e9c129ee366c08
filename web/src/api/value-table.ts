// The server reads a table of values. The form needs only its names, to tell which placeholders it fills.

export const isInCapitals = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name);

/** The names in the header, or the keys of the first of some JSON Lines. */
export function tableColumns(table: string): string[] {
  const header = /\S.*/.exec(table.replace(/^\s*(sep=.|```.*)/, ""))?.[0] ?? "";
  const names = header.matchAll(header.startsWith("{") ? /"(\w+)"\s*:/g : /(\w+)/g);
  return [...new Set([...names].map(([, name = ""]) => name))];
}

/** As on the server, a placeholder in capitals also takes a column in another case. */
export function tableFills(table: string, name: string): boolean {
  return tableColumns(table).some((column) => column === name || (isInCapitals(name) && column.toUpperCase() === name));
}
