<!-- @component Which of a study's items the kind's own view shows. -->
<script lang="ts">
  import type { Study } from "../../api/types";
  import { itemLabel } from "../layout/design";
  import { shortened } from "../layout/rows";

  const { study, item, onchoose }: { study: Study; item: number; onchoose: (item: number) => void } = $props();

  /** A menu of thousands would freeze the page, so it has those around the chosen one. */
  const mostListed = 500;
  const count = $derived(study.items.length);
  const first = $derived(Math.max(0, Math.min(item - mostListed / 2, count - mostListed)));
  const listed = $derived(Array.from({ length: Math.min(count, mostListed) }, (_, place) => first + place));
</script>

{#if count > 1}
  <div>
    <button
      class="icon"
      data-repeats
      aria-label="Previous item"
      disabled={item === 0}
      onclick={() => onchoose(item - 1)}>‹</button
    >
    <select class="box small" aria-label="Item" bind:value={() => item, onchoose}>
      {#each listed as index (index)}<option value={index}>{shortened(itemLabel(study, index), 60)}</option>{/each}
    </select>
    <button
      class="icon"
      data-repeats
      aria-label="Next item"
      disabled={item === count - 1}
      onclick={() => onchoose(item + 1)}>›</button
    >
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  select {
    max-width: 180px;
    color: var(--ink);
    text-overflow: ellipsis;
  }
</style>
