<!-- @component The threshold, the legend and the kind of scale. The legend of the bands is also their histogram. -->
<script lang="ts">
  import { isByRank, levelBounds, scales, type Colouring } from "../layout/measures";
  import { rampOf } from "../layout/ramp";
  import type { Scores } from "../layout/scores";
  import { shortModelName } from "../../parts/view/conditions";
  import RampLegend from "./RampLegend.svelte";

  interface Props {
    colouring: Colouring;
    models: string[];
    scores: Scores;
    /** Without it, there is only the legend. */
    onchange?: (change: Partial<Omit<Colouring, "scale">>) => void;
  }
  const { colouring, models, scores, onchange }: Props = $props();

  const summary = $derived(scores.models[0]?.overview?.summary);
  const bands = $derived(summary?.rank_bands);
  const unranked = $derived(summary?.unranked_tokens ?? 0);
  const { stops, unit } = $derived(scales[colouring.scale]);
  const bounds = $derived(levelBounds(colouring));
  const threshold = $derived(bounds[0] ?? 0);
  const ramp = $derived(rampOf(colouring));
  const bandNames = ["top 10", "top 100", "top 1,000", "the rest"];
  const number = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 2 });
</script>

{#snippet swatches(side: string)}
  {#each bounds as bound, index (index)}<span class="swatch {side}-{index + 1}">&gt;{number(bound)}</span>{/each}
{/snippet}

{#if colouring.scale === "bands"}
  <ul class="bands" aria-label="Tokens in each band">
    {#each bandNames as name, index (name)}
      {@const count = bands?.[index] ?? 0}
      <li class="level-{index}">
        <span class="swatch">{name}</span>
        <span class="bar" style:width="{(90 * count) / Math.max(1, ...(bands ?? []))}px"></span>
        {bands ? number(count) : ""}
      </li>
    {/each}
    {#if unranked}<li class="unranked"><span class="swatch">unranked</span>{number(unranked)}</li>{/if}
  </ul>
{:else}
  {#if onchange}
    <label class="continuous" title="Colour all of the text on a smooth scale, in place of three levels">
      <input
        type="checkbox"
        bind:checked={() => colouring.continuous, (continuous) => onchange({ continuous })}
      />Continuous
    </label>
    <label>
      {ramp ? "Range" : "Threshold"}
      <input
        type="range"
        max={stops.length - 1}
        value={stops.findLastIndex((stop) => stop <= threshold)}
        aria-valuetext="{number(ramp?.top ?? threshold)} {unit}"
        oninput={({ currentTarget }) => onchange({ threshold: stops[currentTarget.valueAsNumber] ?? 0 })}
      />
    </label>
  {/if}
  <div class="legend" role="group" aria-label="Legend">
    {#if ramp && colouring.scale === "difference"}
      <span>{shortModelName(models[0] ?? "")}</span>
      <RampLegend {ramp} {unit} diverging />
      <span>{shortModelName(models[1] ?? "")}</span>
    {:else if ramp}
      <RampLegend {ramp} {unit} diverging={false} />
    {:else if colouring.scale === "difference"}
      {#each ["first", "second"] as side, index (side)}
        <span class="side"><span class="name">{shortModelName(models[index] ?? "")}</span>{@render swatches(side)}</span
        >
      {/each}
    {:else}
      <span class="side">{@render swatches("level")}</span>
    {/if}
    {#if unranked && isByRank(colouring.scale)}<span class="swatch unranked">unranked</span>{/if}
    {ramp ? "" : unit}
  </div>
{/if}

<style>
  label,
  .legend,
  .side,
  .bands,
  li {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .legend,
  .bands {
    flex-wrap: wrap;
    gap: 2px 12px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .continuous {
    gap: 3px;
  }
  .bands {
    column-gap: 20px;
  }
  .side {
    gap: 2px;
  }
  .name {
    margin-right: 4px;
    font-variant-numeric: normal;
  }
  .swatch {
    padding: 2px 7px;
    border-radius: 3px;
    background: var(--shade);
    color: var(--ink);
  }
  .level-0 .swatch {
    box-shadow: inset 0 0 0 1px var(--border);
  }
  .bar {
    min-width: 1px;
    height: 8px;
    border-radius: 1px;
    background: var(--line);
  }
</style>
