import type { ViewName } from "../parts/kinds";
import type { View } from "../parts/state/view-state.svelte";

const found = import.meta.glob<View>("../*/index.ts", { eager: true, import: "default" });

export function viewNamed(name: ViewName): View {
  const view = found[`../${name}/index.ts`];
  if (!view) throw new Error(`The folder ${name} has no index.ts.`);
  return view;
}
