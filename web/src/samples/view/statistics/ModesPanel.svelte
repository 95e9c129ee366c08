<!-- @component Clusters of like outputs, each with its typical output and its outliers. -->
<script lang="ts">
  import type { Statistics } from "../../statistics";
  import type { SampleCondition } from "../../../api/types";
  import type { OutputPlace, SampleSelection } from "../selection.svelte";
  import BarKey from "./BarKey.svelte";
  import { tallyFigure, type Tally } from "./figures";
  import TallyRow from "./TallyRow.svelte";

  interface Props {
    statistics: Statistics;
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { statistics, conditions, selection }: Props = $props();

  const weakSeparation = 0.1;
  const { modes } = $derived(statistics);
  const separation = $derived(statistics.method.mode_separation);
  const opening = ({ condition, output }: OutputPlace) => conditions[condition]?.outputs[output]?.text.slice(0, 300);
  const isTraced = ({ condition, output }: OutputPlace) =>
    selection.traced?.condition === condition && selection.traced.output === output;

  /** Its mode is chosen too, since another filter could hide the output. */
  function toggleTrace(place: OutputPlace, mode: Tally) {
    selection.traced = isTraced(place) ? null : place;
    if (selection.traced) selection.figure = tallyFigure(mode, conditions);
  }
</script>

<p class="help">
  {#if !modes.length}
    There is nothing to group.
  {:else if modes.length === 1}
    The outputs do not fall into separate groups.
  {:else if separation !== null && separation < weakSeparation}
    These groups of like outputs are weakly separated: a way to browse, and not a finding.
  {:else}
    Groups of like outputs, named by what sets them apart.
  {/if}
</p>
<ul aria-label="Modes">
  {#each modes as { phrases, shares, typical, outliers }, index (index)}
    {@const tally = { kind: `mode ${index}`, text: phrases.join(", ") || `Mode ${index + 1}`, shares }}
    <li>
      <div class="name"><TallyRow {tally} {conditions} {selection} /></div>
      <button class="typical help" aria-pressed={isTraced(typical)} onclick={() => toggleTrace(typical, tally)}>
        <span>Typical: <bdi>{opening(typical)}</bdi></span>
      </button>
      {#if outliers.length}
        <div class="outliers help">
          Outliers
          {#each outliers as place, rank (rank)}
            <button
              title={opening(place)}
              aria-label="Outlier {rank + 1}"
              aria-pressed={isTraced(place)}
              onclick={() => toggleTrace(place, tally)}>{rank + 1}</button
            >
          {/each}
        </div>
      {/if}
    </li>
  {/each}
</ul>
{#if modes[0]}<BarKey {conditions} shares={modes[0].shares} />{/if}

<style>
  li {
    margin-top: 8px;
  }
  .name :global(.text) {
    font-weight: 600;
  }
  .typical span {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .outliers {
    display: flex;
    align-items: center;
    gap: 4px;
    margin-top: 3px;
  }
  .outliers button {
    width: 22px;
    border: 1px solid var(--border);
    border-radius: 4px;
    text-align: center;
  }
  button:hover,
  [aria-pressed="true"] {
    background: var(--tint);
    color: var(--ink);
  }
</style>
