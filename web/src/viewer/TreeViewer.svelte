<script lang="ts">
  import { annotationsOf, runOf } from "../api/tree-document";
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

  export const clearSelection = () => tree.clearSelection();
</script>

<TreeView
  bind:this={tree}
  bind:showsPrompts
  run={runOf(document)}
  annotations={annotationsOf(document)}
  {display}
  ondisplay={(changes) => (display = { ...display, ...changes })}
  editor={null}
  growing={false}
/>
