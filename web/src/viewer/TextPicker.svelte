<!-- @component Chooses one of a document's texts, of which a table may have thousands. -->
<script lang="ts">
  import type { ScoreCondition } from "../api/types";

  let { texts, chosen = $bindable() }: { texts: ScoreCondition[][]; chosen: number } = $props();

  const opening = (text: ScoreCondition[]) => text[0]?.prompt.slice(0, 100) || "(empty)";
</script>

<div>
  <button class="icon" aria-label="Previous text" disabled={chosen === 0} onclick={() => chosen--}>‹</button>
  <select class="box small" aria-label="Scored text" bind:value={chosen}>
    {#each texts as text, index (index)}<option value={index}>{index + 1}. {opening(text)}</option>{/each}
  </select>
  <button class="icon" aria-label="Next text" disabled={chosen === texts.length - 1} onclick={() => chosen++}>›</button>
  <span class="muted">of {texts.length.toLocaleString("en")}</span>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  select {
    width: min(340px, 30vw);
    text-overflow: ellipsis;
  }
</style>
