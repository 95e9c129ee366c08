// The server reads a table of values. The form needs only its names, to tell which placeholders it fills.

export const isInCapitals = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name);

/** The names in the header, or the keys of the first of some JSON Lines. */
export function tableColumns(table: string): string[] {
  const header = /\S.*/.exec(table.replace(/^\s*(sep=.|```.*)/, ""))?.[0] ?? "";
  if (/^\[?\s*\{/.test(header))
    return [...new Set(Array.from(header.matchAll(/"([^"]*)"\s*:/g), ([, name = ""]) => name))];
  const unquoted = header.replace(/"[^"]*"/g, "");
  const delimiter = ["\t", ",", ";", "|"].reduce((a, b) =>
    unquoted.split(b).length > unquoted.split(a).length ? b : a,
  );
  const cells = header.match(new RegExp(`(?:"[^"]*"|[^${delimiter}])+`, "g")) ?? [];
  return [
    ...new Set(
      cells.map((cell) =>
        cell
          .trim()
          .replace(/^"(.*)"$/, "$1")
          .trim(),
      ),
    ),
  ].filter(Boolean);
}

/** As on the server, a placeholder in capitals also takes a column in another case. */
export function tableFills(table: string, name: string): boolean {
  return tableColumns(table).some((column) => column === name || (isInCapitals(name) && column.toUpperCase() === name));
}
