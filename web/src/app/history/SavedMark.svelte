<!-- @component Whether the run on the screen is in the history. -->
<script lang="ts">
  import type { Entry } from "../workspace/entry.svelte";

  const { entry }: { entry: Entry | undefined } = $props();

  const words = { nothing: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };
  const state = $derived(entry?.saving.state ?? "nothing");
</script>

<span class="help" data-saving={state}>{state === "saved" && entry?.deleted ? "Deleted" : words[state]}</span>

<style>
  span {
    margin-right: 6px;
  }
</style>
