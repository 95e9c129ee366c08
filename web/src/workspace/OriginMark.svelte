<!-- @component Where the picture came from, if from an example or a file. -->
<script lang="ts">
  import ModelSize from "../parts/form/ModelSize.svelte";
  import type { ViewState } from "../parts/state/view-state.svelte";

  const { tab }: { tab: ViewState } = $props();

  const { document, origin } = $derived(tab.journal.entry);
  const name = $derived(origin && ("file" in origin ? origin.file : "example" in origin ? "Example" : null));
  const ids = $derived([...new Set(document?.conditions.flatMap(({ model }) => model?.id || []))]);
  const recorded = $derived(ids.length ? `, recorded with ${ids.join(", ")}` : "");
  const downloads = $derived(tab.catalog.entries.filter(({ id, cached }) => !cached && ids.includes(id)));
</script>

{#if name}
  <div role="status">
    <p class="muted" title={name + recorded}><bdi>{name}</bdi>{recorded}</p>
    {#if document && !("imported" in document)}
      <button class="pill" onclick={() => tab.runAgain()}>Run again</button>
      {#each downloads as entry (entry.id)}<ModelSize {entry} />{/each}
    {/if}
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 10px;
    min-width: 0;
    font-size: 13px;
    line-height: 1.4;
    white-space: nowrap;
  }
  p {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
