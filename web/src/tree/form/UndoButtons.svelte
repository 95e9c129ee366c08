<!-- @component Undo and redo of a tree's edits, once there are any. -->
<script lang="ts">
  import { counted } from "../../parts/layout/numbers";
  import type { TreeBench } from "../state.svelte";
  import { whileShown } from "../../parts/view/while-shown";

  const { bench }: { bench: TreeBench } = $props();

  const edits = $derived(bench.form.edit.length);

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    // A text field has its own undo.
    if ((event.target as Element).matches("textarea, input:not([type=checkbox], [type=range])")) return;
    event.preventDefault();
    if (event.shiftKey) bench.redo();
    else bench.undo();
  });
</script>

<svelte:window {onkeydown} />

{#if edits || bench.canRedo}
  <button type="button" class="pill" title="Ctrl+Z" disabled={!bench.canUndo} onclick={() => bench.undo()}>
    Undo <span class="muted">{counted(edits, "edit")}</span>
  </button>
  <button type="button" class="pill" title="Ctrl+Shift+Z" disabled={!bench.canRedo} onclick={() => bench.redo()}
    >Redo</button
  >
{/if}
