<!-- @component Keeps the statistics in step with the drawing, and says why when there are none. -->
<script lang="ts">
  import { untrack } from "svelte";
  import StatisticsTabs from "../view/statistics/StatisticsTabs.svelte";
  import type { Drawing } from "../drawing";
  import OwnMeasures from "./OwnMeasures.svelte";
  import type { SamplesState } from "../state.svelte";
  import { testsPairs } from "../statistics";

  const { tab, drawing }: { tab: SamplesState; drawing: Drawing } = $props();

  const { statistics: fetcher, selection } = $derived(tab);
  const conditions = $derived(drawing.document.conditions);
  const reply = $derived(fetcher.replyFor(conditions));
  const stopped = $derived(!drawing.document.complete);

  // The clean-up gives way to any newer run, in this tab or another.
  $effect(() => {
    if (tab.busy || !fetcher.measures) return;
    const drawn = drawing;
    untrack(() => fetcher.fetch(drawn));
    return () => fetcher.cancel();
  });
</script>

<StatisticsTabs
  statistics={reply?.statistics ?? null}
  {conditions}
  {selection}
  hasPairTests={testsPairs(drawing.document)}
  busy={fetcher.runner.busy || (!reply && !stopped)}
>
  {#snippet status()}
    {#if stopped}
      <p class="help">Unfinished outputs would skew the statistics. Continue the run to see them.</p>
    {:else if fetcher.runner.busy || !reply}
      <p class="help">{fetcher.runner.run?.progress ? "Fetching the embedder…" : "Counting and testing…"}</p>
    {:else if reply.problem}
      <p class="problem">
        The statistics could not be {reply.statistics ? "updated" : "computed"}. {reply.problem}
        <button onclick={() => fetcher.fetch(drawing, { again: true })}>Retry</button>
      </p>
    {:else if !reply.statistics}
      <p class="help">
        This document has no statistics.
        <button onclick={() => fetcher.fetch(drawing, { again: true })}>Compute them</button>
      </p>
    {/if}
  {/snippet}
  {#snippet measures()}
    <!-- In a study they are measures, which are set under Outcome. -->
    {#if !stopped && !drawing.document.study}<OwnMeasures bind:measures={fetcher.measures} />{/if}
  {/snippet}
</StatisticsTabs>

<style>
  p {
    margin-top: 8px;
  }
  button {
    text-decoration: underline;
  }
</style>
