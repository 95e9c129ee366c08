<!-- @component Means from region to region. Each region is a button, which lies under the lines. -->
<script lang="ts">
  import ConditionShape from "../../parts/view/ConditionShape.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import { axisWidth, type RegionPlot } from "../layout/region-plot";
  import Label from "./Label.svelte";
  import { walkMarks } from "./walk-marks";

  interface Props {
    plot: RegionPlot;
    region: number;
    chosen: string;
    onchoose: (mark: string) => void;
    onregion: (region: number) => void;
  }
  const { plot, region, chosen, onchoose, onregion }: Props = $props();

  const titleHeight = 20;
  const panelsHeight = $derived(
    plot.panels.reduce((sum, { title }) => sum + plot.height + (title ? titleHeight : 0), 0),
  );
</script>

<div class="plot">
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are those of its buttons) -->
  <div class="regions" role="group" aria-label="Regions" style:margin-left="{axisWidth}px" onkeydown={walkMarks}>
    {#each plot.regions as { label, example }, index (index)}
      <button
        aria-pressed={index === region}
        tabindex={index === Math.max(0, region) ? 0 : -1}
        style:width="{plot.regionWidth}px"
        style:padding-top="{panelsHeight}px"
        onclick={() => onregion(index)}
      >
        <b class={{ staggered: plot.isStaggered, lower: plot.isStaggered && index % 2 }}><Label text={label} /></b>
        {#if example}<span class="help"><Label text={example} /></span>{/if}
      </button>
    {/each}
  </div>
  <div class="panels">
    {#each plot.panels as { title, lines }, panel (panel)}
      {#if title}<p style:height="{titleHeight}px"><Label text={title} /></p>{/if}
      <svg width={plot.width} height={plot.height} aria-hidden="true">
        {#each plot.scale.ticks as { at, text } (text)}
          <path class="rule" d="M{axisWidth} {at}H{plot.width}" />
          <text data-label="number" x={axisWidth - 8} y={at}>{text}</text>
        {/each}
        {#each lines as { series, path } (series)}
          <path class="line" data-edge d={path} style:stroke={conditionColour(series)} />
        {/each}
        {#each lines as { series, points } (series)}
          {#each points as { mark, name, x, y, interval } (mark)}
            <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the keys reach cells in the table) -->
            <g onclick={() => onchoose(mark)}>
              <title>{name}</title>
              <path class="interval" d={interval} style:stroke={conditionColour(series)} />
              <ConditionShape index={series} {x} {y} />
              {#if mark === chosen}<circle cx={x} cy={y} r="8.5" />{/if}
            </g>
          {/each}
        {/each}
      </svg>
    {/each}
  </div>
</div>

<style>
  .plot {
    position: relative;
    font-size: 13px;
    line-height: 17px;
  }
  .regions {
    display: flex;
  }
  button {
    display: flex;
    flex: none;
    flex-direction: column;
    padding: 0 3px 5px;
    border-radius: 8px;
    outline-offset: -2px;
    text-align: center;
  }
  button:hover {
    background: var(--panel);
  }
  button[aria-pressed="true"] {
    background: var(--tint);
  }
  b,
  p {
    font-weight: 600;
  }
  .staggered {
    position: relative;
    align-self: center;
    white-space: nowrap;
  }
  .lower {
    margin-top: 17px;
  }
  .panels {
    position: absolute;
    top: 0;
    pointer-events: none;
  }
  p {
    white-space: nowrap;
  }
  svg {
    display: block;
  }
  .rule {
    stroke: var(--rule);
  }
  .line {
    fill: none;
    stroke-width: 1.5;
    stroke-opacity: 0.55;
  }
  .interval {
    stroke-width: 2;
  }
  g {
    cursor: pointer;
    pointer-events: auto;
  }
  circle {
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    text-anchor: end;
    dominant-baseline: central;
  }
</style>
