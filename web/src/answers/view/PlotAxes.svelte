<!-- @component The heads of the columns, which stay in sight while the rows scroll. -->
<script lang="ts" module>
  export const axesHeight = 44;
</script>

<script lang="ts">
  import type { Axis, Span } from "../layout/axis";
  import type { DotPlot } from "../layout/dot-plot";
  import ConditionShape from "../../parts/view/ConditionShape.svelte";

  const { plot }: { plot: DotPlot } = $props();

  const { axis, ratios } = $derived(plot);
  const [titleY, tickY] = [12, 30];
</script>

{#snippet scale({ ticks, left, right }: Axis & Span)}
  {#each ticks as { x, text } (text)}
    <text data-label="number" {x} y={tickY}>{text}</text>
    <path d="M{x} {axesHeight}v-4" />
  {/each}
  <path d="M{left} {axesHeight - 0.5}H{right}" />
{/snippet}

<svg width={plot.width} height={axesHeight}>
  <text data-label class="title" x={(axis.left + axis.right) / 2} y={titleY}>{axis.title}</text>
  {@render scale(axis)}
  {#if ratios}
    {#each plot.valueColumns as right, index (index)}<ConditionShape {index} x={right - 14} y={tickY} />{/each}
    {#if ratios.hasBars}
      <g transform="translate({(ratios.left + ratios.right) / 2} {titleY})">
        {#if ratios.title}
          <text data-label class="title">{ratios.title}</text>
        {:else}
          <text data-label class="title" x="-28">Ratio,</text>
          <ConditionShape index={ratios.condition} />
          <text data-label class="title" x="17">to</text>
          <ConditionShape index={0} x={33} />
        {/if}
      </g>
      {@render scale(ratios)}
    {:else}
      <text data-label class="title" x={ratios.left} y={titleY}>{ratios.title ?? "Ratio"}</text>
      {#if !ratios.title}
        <ConditionShape index={ratios.condition} x={ratios.left - 16} y={tickY} />
        <text data-label x={ratios.left} y={tickY}>to</text>
        <ConditionShape index={0} x={ratios.left + 16} y={tickY} />
      {/if}
    {/if}
  {/if}
</svg>

<style>
  svg {
    position: sticky;
    top: 0;
    z-index: 1;
    display: block;
    background: var(--paper);
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .title {
    fill: var(--ink);
  }
  path {
    stroke: var(--line);
  }
</style>
