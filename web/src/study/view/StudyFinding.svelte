<script lang="ts">
  import { groupByLabel, withControlNames } from "../../api/control-names";
  import type { Study } from "../../api/types";
  import Sentence from "./Sentence.svelte";

  /** `said` are the notes that stand above it already. */
  const { study, said }: { study: Study; said: string[] } = $props();

  const notes = $derived(study.notes.filter((note) => !said.includes(note)));
</script>

<h2><Sentence text={study.finding} /></h2>
{#if notes.length}
  <ul aria-label="Notes">
    {#each notes as note, index (index)}<li>
        <Sentence text={withControlNames(note).replace(groupByLabel, "By")} />
      </li>{/each}
  </ul>
{/if}

<style>
  h2 {
    font-size: 16px;
    font-weight: 500;
    line-height: 22px;
  }
  ul {
    margin-top: 6px;
    padding: 5px 10px;
    border-radius: 6px;
    background: var(--warning);
    font-size: 13px;
  }
  :global(.on-paper) ul {
    padding: 0;
    background: none;
    color: var(--muted);
  }
</style>
