<!-- @component Undo and redo of a tree's edits, once there are any. -->
<script lang="ts">
  import { counted } from "../layout/numbers";
  import type { Workbench } from "./workbench.svelte";
  import { whileShown } from "./workspace/shown";

  const { workbench }: { workbench: Workbench } = $props();

  const edits = $derived(workbench.form.edit.length);

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    // A text field has its own undo.
    if ((event.target as Element).matches("textarea, input:not([type=checkbox], [type=range])")) return;
    event.preventDefault();
    if (event.shiftKey) workbench.redo();
    else workbench.undo();
  });
</script>

<svelte:window {onkeydown} />

{#if edits || workbench.canRedo}
  <button type="button" class="pill" title="Ctrl+Z" disabled={!edits} onclick={() => workbench.undo()}>
    Undo <span class="muted">{counted(edits, "edit")}</span>
  </button>
  <button type="button" class="pill" title="Ctrl+Shift+Z" disabled={!workbench.canRedo} onclick={() => workbench.redo()}
    >Redo</button
  >
{/if}
