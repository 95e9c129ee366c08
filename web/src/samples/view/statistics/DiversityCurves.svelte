<!-- @component The diversity score against temperature. Points have their conditions' colours, so dashes tell lines apart. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import type { Curves } from "../../layout/statistics-charts";
  import { conditionColour } from "../../../parts/view/conditions";
  import type { SampleSelection } from "../selection.svelte";
  import AxisTicks from "./AxisTicks.svelte";
  import { conditionsFigure, conditionsKey } from "./figures";

  interface Props {
    curves: Curves;
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { curves, conditions, selection }: Props = $props();

  const { x, y, lines } = $derived(curves);
  const dashes = (line: number) => ["none", "5 3", "1.5 2.5", "8 3 2 3"][line] ?? `${2 * line} ${line}`;
</script>

<h2 class="section">Diversity score by temperature</h2>
<div class="chart">
  <div class="plot">
    {#each y.ticks as { at, text }, index (index)}
      <div class="level help" style:bottom="{at}%"><span>{text}</span></div>
    {/each}
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {#each lines as { points }, line (line)}
        <polyline
          points={points.map(({ temperature, score }) => `${x.at(temperature)},${100 - y.at(score)}`).join(" ")}
          stroke-dasharray={dashes(line)}
        />
        {#each points as { condition, temperature, low, high } (condition)}
          <path
            d="M{x.at(temperature)} {100 - y.at(low)}V{100 - y.at(high)}"
            style:stroke={conditionColour(condition)}
          />
        {/each}
      {/each}
    </svg>
    {#each lines.flatMap(({ points }) => points) as { condition, temperature, score } (condition)}
      {@const name = `${conditions[condition]?.label ?? ""}: ${score.toFixed(2)}`}
      <button
        title={name}
        aria-label={name}
        aria-pressed={selection.figure?.key === conditionsKey([condition])}
        style:left="{x.at(temperature)}%"
        style:bottom="{y.at(score)}%"
        style:background-color={conditionColour(condition)}
        onclick={() => selection.toggleFigure(conditionsFigure(conditions, [condition]))}
      ></button>
    {/each}
  </div>
  <AxisTicks scale={x} />
</div>
{#if lines.length > 1}
  {#each lines as { name }, line (line)}
    <div class="key help" title={name}>
      <svg width="24" height="4" aria-hidden="true"><path d="M0 2H24" stroke-dasharray={dashes(line)} /></svg>
      <bdi>{name}</bdi>
    </div>
  {/each}
{/if}

<style>
  .chart {
    margin: 10px 0 0 30px;
  }
  .plot {
    position: relative;
    height: 150px;
    border-bottom: 1px solid var(--line);
  }
  .level {
    position: absolute;
    width: 100%;
    border-top: 1px solid var(--rule);
  }
  .level span {
    position: absolute;
    right: calc(100% + 4px);
    translate: 0 -50%;
  }
  .plot svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }
  polyline,
  path {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.3;
    vector-effect: non-scaling-stroke;
  }
  button {
    position: absolute;
    width: 15px;
    height: 15px;
    border: 4px solid transparent;
    border-radius: 50%;
    background-clip: padding-box;
    translate: -50% 50%;
  }
  button:hover,
  [aria-pressed="true"] {
    box-shadow:
      inset 0 0 0 1px var(--ink),
      0 0 0 1px var(--ink);
  }
  .key {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 6px;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
