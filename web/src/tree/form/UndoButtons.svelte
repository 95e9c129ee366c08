<!-- @component Undo and redo of a tree's edits, once there are any. -->
<script lang="ts">
  import { counted } from "../../parts/layout/numbers";
  import type { TreeState } from "../state.svelte";
  import { isInTextField, whileShown } from "../../parts/view/shown";

  const { tab }: { tab: TreeState } = $props();

  const edits = $derived(tab.form.edit.length);

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    // A text field has its own undo, except one whose text has just become an edit.
    if (isInTextField(event) && !(event.target as Element).matches("[data-undoes-edits]")) return;
    event.preventDefault();
    if (event.shiftKey) tab.redo();
    else tab.undo();
  });
</script>

<svelte:window {onkeydown} />

{#if edits || tab.canRedo}
  <button type="button" class="pill" data-repeats title="Ctrl+Z" disabled={!tab.canUndo} onclick={() => tab.undo()}>
    Undo <span class="muted">{counted(edits, "edit")}</span>
  </button>
  <button
    type="button"
    class="pill"
    data-repeats
    title="Ctrl+Shift+Z"
    disabled={!tab.canRedo}
    onclick={() => tab.redo()}>Redo</button
  >
{/if}
