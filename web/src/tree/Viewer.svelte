<script lang="ts">
  import { annotationsOf, runOf } from "./document";
  import type { TreeDocument } from "../api/types";
  import { defaultDisplay } from "./view/display";
  import TreeView from "./view/TreeView.svelte";
  import { overlaid } from "../parts/view/picture-settings.svelte";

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
