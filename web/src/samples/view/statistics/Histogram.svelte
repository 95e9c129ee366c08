<!-- @component Short answers by count, and numbers also along an axis, with a strip for each condition. -->
<script lang="ts">
  import type { HistogramBin, SampleCondition } from "../../../api/types";
  import { numberAxis } from "../../layout/statistics-charts";
  import { percentText } from "../../layout/statistics-text";
  import { conditionColour } from "../../../parts/view/conditions";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import type { SampleSelection } from "../selection.svelte";
  import AxisTicks from "./AxisTicks.svelte";
  import { tallyFigure } from "./figures";
  import TallyList from "./TallyList.svelte";

  interface Props {
    bins: HistogramBin[];
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { bins, conditions, selection }: Props = $props();

  const axis = $derived(numberAxis(bins));
  const tallies = $derived(bins.map((bin) => ({ ...bin, kind: "answer" })));
  const total = ({ shares }: HistogramBin) => shares.reduce((sum, { count }) => sum + count, 0);
  const isBeyond = ({ value }: HistogramBin) => value !== null && !!axis?.beyond.has(value);
  const drawn = $derived(tallies.filter((tally) => !isBeyond(tally)));
  const tallest = $derived(
    Math.max(...drawn.flatMap(({ shares }) => shares.map(({ count, of }) => count / (of || 1)))),
  );
</script>

{#if axis}
  <h2 class="section">Numbers</h2>
  <p class="help">The tallest bar is {percentText(tallest)} of outputs.</p>
  {#each conditions as { label }, index (index)}
    {#if conditions.length > 1}<ConditionLabel {label} {index} />{/if}
    <div class="strip" style:height="{conditions.length > 1 ? 40 : 72}px" style:color={conditionColour(index)}>
      {#each drawn as tally, bin (bin)}
        {@const share = tally.shares[index]}
        {#if share?.count && tally.value !== null}
          {@const figure = tallyFigure(tally, conditions, index)}
          <!-- The list below has the same figures for the keyboard, without a stop at every bar. -->
          <button
            tabindex="-1"
            title={figure.label}
            aria-label={figure.label}
            aria-pressed={selection.figure?.key === figure.key}
            style:left="{axis.x.at(tally.value)}%"
            style:width="{axis.barWidth}%"
            style:--height="{(100 * share.count) / share.of / tallest}%"
            onclick={() => selection.toggleFigure(figure)}
          ></button>
        {/if}
      {/each}
    </div>
  {/each}
  <AxisTicks scale={axis.x} />
  <TallyList title="Far off the axis" tallies={tallies.filter(isBeyond)} first={2} {conditions} {selection} />
{/if}
<TallyList
  title={axis ? "Commonest numbers" : "Answers"}
  tallies={tallies.toSorted((a, b) => total(b) - total(a))}
  first={axis ? 5 : 8}
  {conditions}
  {selection}
/>

<style>
  .strip {
    position: relative;
    margin-top: 4px;
    border-bottom: 1px solid var(--line);
  }
  button {
    position: absolute;
    min-width: 2px;
    height: 100%;
    background: linear-gradient(to top, currentColor var(--height), transparent 0);
    translate: -50%;
  }
  button:hover,
  [aria-pressed="true"] {
    color: var(--ink);
  }
</style>
