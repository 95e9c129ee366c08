<!-- @component The first few tallies under a title, and the rest on request. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import type { SampleSelection } from "../selection.svelte";
  import type { Tally } from "./figures";
  import PhraseLinks from "./PhraseLinks.svelte";
  import TallyRow from "./TallyRow.svelte";

  interface Props {
    title: string;
    tallies: Tally[];
    conditions: SampleCondition[];
    selection: SampleSelection;
    among?: number[];
    first?: number;
  }
  const { title, tallies, conditions, selection, among, first = conditions.length > 1 ? 3 : 5 }: Props = $props();

  let showsAll = $state(false);
</script>

{#if tallies.length}
  <div class="title">
    <h2 class="section">{title}</h2>
    {#if tallies.length > first}
      <button class="help" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? "Show fewer" : `Show all ${tallies.length}`}
      </button>
    {/if}
  </div>
  <ul aria-label={title}>
    {#each showsAll ? tallies : tallies.slice(0, first) as tally, index (index)}
      <li>
        <TallyRow {tally} {conditions} {selection} {among} />
        {#if selection.figure?.marked === tally.text}<PhraseLinks
            {tally}
            rivals={tallies}
            figure={selection.figure}
            {conditions}
          />{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  .title {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }
  button {
    text-decoration: underline;
  }
</style>
