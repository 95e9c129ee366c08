// The program's messages also serve the command line, so their remedies name flags. The page has controls instead.
const remedies: [flags: RegExp, control: string][] = [
  [/(?:with )?servers add(?: and)? --key-env/g, "under Servers, as its “Key’s variable”"],
  [/with --merge exact/g, "with “Merge similar” at its lowest"],
  [/leave out --offline/g, "start otherwords without going offline"],
  [/give --max-requests \d+/g, "press Allow"],
  [/pool them with --by ''/g, "pool them by choosing no column under “Group by”"],
  [/ with --only\b/g, ""],
  [/(?:give|with) --no-context/g, "set “Context” to none"],
  [/ For this file alone, give --per-file .*/gs, ""],
  [/run it with --study on/g, "turn the study on"],
];

export const groupByLabel = "Group by";

const controls: Record<string, string> = {
  by: groupByLabel,
  item: "Items",
  pool: "Average over",
  column: "Text",
  "context-column": "Context",
  "region-column": "Region",
  "region-mark": "Region mark",
  "join-by": "Join by",
  header: "Header",
  extract: "Outcome",
  list: "Word lists",
  timeout: "Time-out",
  parallel: "Parallel requests",
};

export function withControlNames(message: string): string {
  return remedies
    .reduce((text, [flags, control]) => text.replace(flags, control), message)
    .replace(/(?<= )--([a-z]+(?:-[a-z]+)*)\b/g, (flag, name: string) =>
      Object.hasOwn(controls, name) ? `“${controls[name] ?? ""}”` : flag,
    );
}
