<!-- @component Whether the run on the screen is in the history. -->
<script lang="ts">
  import type { ViewState } from "../../parts/state/view-state.svelte";

  const { tab }: { tab: ViewState | null } = $props();
  const words = { nothing: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };
  const entry = $derived(tab?.journal.entry);
  const state = $derived(entry?.saving.state ?? "nothing");
  const instead = $derived(
    (entry?.deleted && "Deleted") || (tab?.isEdited && "Edited") || (entry?.isOutdated && "Changed elsewhere"),
  );
</script>

<span class="help" data-saving={state}>{(state === "saved" && instead) || words[state]}</span>

<style>
  span {
    margin-right: 6px;
  }
</style>
