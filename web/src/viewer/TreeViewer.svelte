<script lang="ts">
  import { newRun } from "../api/tree-run";
  import type { TreeDocument } from "../api/types";
  import { defaultDisplay } from "../views/tree/display";
  import TreeView from "../views/tree/TreeView.svelte";
  import { overlaid } from "./starting-view";

  let {
    document,
    view,
    showsPrompts = $bindable(),
  }: { document: TreeDocument; view: unknown; showsPrompts: boolean } = $props();

  let tree: TreeView;
  let display = $derived(overlaid(overlaid(defaultDisplay, document.request), view));
  const { conditions, request, keyword_map, sentiment } = $derived(document);
  const chatText = $derived({ system: request.system ?? "", prefill: request.prefill ?? "" });
  const run = $derived({ ...newRun, chatText, conditions, document, ended: true });
  const annotations = $derived({
    keywords: keyword_map ? document : undefined,
    sentiment: sentiment ? document : undefined,
  });

  export const clearSelection = () => tree.clearSelection();
</script>

<TreeView
  bind:this={tree}
  bind:showsPrompts
  {run}
  {annotations}
  {display}
  ondisplay={(changes) => (display = { ...display, ...changes })}
  editor={null}
  growing={false}
/>
