<!-- @component A phrase, answer or mode, with its share of each condition. Each part filters to its outputs. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import { percentText } from "../../layout/statistics-text";
  import type { SampleSelection } from "../selection.svelte";
  import { tallyFigure, type Tally } from "./figures";
  import IntervalBar from "./IntervalBar.svelte";

  interface Props {
    tally: Tally;
    conditions: SampleCondition[];
    selection: SampleSelection;
    /** The conditions that get a bar, if not all. */
    among?: number[];
  }
  const { tally, conditions, selection, among }: Props = $props();

  const whole = $derived(tallyFigure(tally, conditions));
  const isChosen = ({ key }: { key: string }) => selection.figure?.key === key;
</script>

<div class={["tally", { chosen: isChosen(whole), several: conditions.length > 1 }]}>
  <button class="text" aria-pressed={isChosen(whole)} onclick={() => selection.toggleFigure(whole)}>
    <bdi>{tally.text || "(empty)"}</bdi>
  </button>
  <div>
    {#each tally.shares as { count, of, low, high }, condition (condition)}
      {#if !among || among.includes(condition)}
        {@const figure = tallyFigure(tally, conditions, condition)}
        <button
          class={["share", { chosen: isChosen(figure), muted: !count }]}
          title={figure.label}
          aria-label={figure.label}
          aria-pressed={isChosen(figure)}
          onclick={() => selection.toggleFigure(figure)}
        >
          <IntervalBar {condition} value={count / (of || 1)} {low} {high} />
          <span style:min-width="{of.toLocaleString('en').length}ch">{count.toLocaleString("en")}</span>
          <span class="muted">{percentText(count / (of || 1))}</span>
        </button>
      {/if}
    {/each}
  </div>
</div>

<style>
  .tally {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 50%;
    align-items: center;
    gap: 6px;
    margin: 0 -6px;
    padding: 2px 6px;
  }
  .several {
    border-top: 1px solid var(--rule);
  }
  .tally:hover {
    background: var(--panel);
  }
  .tally.chosen,
  .share.chosen {
    background: var(--tint);
    font-weight: 600;
  }
  .text {
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  button:hover :is(bdi, span) {
    text-decoration: underline;
  }
  .share {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 35px;
    align-items: center;
    gap: 5px;
    width: 100%;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    line-height: 16px;
    text-align: right;
  }
</style>
