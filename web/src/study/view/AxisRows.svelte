<!-- @component Labelled lines on one axis. The words are HTML, so that a long label wraps and its row grows. -->
<script lang="ts">
  import ConditionShape from "../../parts/view/ConditionShape.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import { scaleOf, type Columns, type Line, type Rows } from "../layout/rows";
  import { dotsPath } from "../layout/scale";
  import Label from "./Label.svelte";
  import { walkMarks } from "./walk-marks";

  interface Props {
    rows: Rows;
    columns: Columns;
    lineHeight: number;
    /** Whether a dotted line leads the eye from each label to its points. */
    hasLeaders?: boolean;
    chosen: string;
    onchoose: (mark: string) => void;
  }
  const { rows, columns, lineHeight, hasLeaders = false, chosen, onchoose }: Props = $props();

  /** The axis under more lines would be out of sight. */
  const mostUnderOneAxis = 16;
  const scale = $derived(scaleOf(rows, columns));
  const marks = $derived(rows.groups.flatMap(({ lines }) => lines.map(({ mark }) => mark)));
  const tabStop = $derived(marks.includes(chosen) ? chosen : marks[0]);
  const isNested = $derived(marks.length > rows.groups.length);
  const colourOf = ({ points: [point] }: Line) =>
    point && point.series !== null ? conditionColour(point.series) : "var(--ink)";

  /** Points of one line move a little apart, so that none is wholly hidden. */
  const dodge = ({ points: { length } }: Line, index: number) => (length > 1 ? 7 * (index / (length - 1) - 0.5) : 0);
</script>

{#snippet drawing(line: Line)}
  {@const y = lineHeight / 2 - (line.dots.length ? 4 : 0)}
  <svg width={columns.plot} height={lineHeight} aria-hidden="true">
    {#if hasLeaders}<path
        class="leader"
        d="M0 {y}H{Math.max(...line.points.map(({ value }) => scale.at(value)))}"
      />{/if}
    {#if line.dots.length}
      <path class="dots" d={dotsPath(line.dots.map((value) => ({ x: scale.at(value), y: y + 10 })))} />
    {/if}
    {#if line.low !== null && line.high !== null}
      <path
        class="interval"
        data-edge
        d="M{scale.at(line.low)} {y}H{scale.at(line.high)}"
        style:stroke={colourOf(line)}
      />
    {/if}
    {#each line.points as { series, value }, index (index)}
      {#if series === null}
        <circle cx={scale.at(value)} cy={y} r="4.5" />
      {:else}
        <ConditionShape index={series} x={scale.at(value)} y={y + dodge(line, index)} />
      {/if}
    {/each}
  </svg>
{/snippet}

{#snippet axis()}
  <svg width={columns.plot} height="20" style:margin-left="{columns.label}px" aria-hidden="true">
    {#each scale.ticks as { at, text } (text)}<text data-label="number" x={at} y="15">{text}</text>{/each}
  </svg>
{/snippet}

<div class="rows" style:width="{columns.label + columns.plot + columns.figure}px">
  {#if marks.length > mostUnderOneAxis}{@render axis()}{/if}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are those of its buttons) -->
  <div class={["groups", { isNested }]} role="group" aria-label={rows.title} onkeydown={walkMarks}>
    {#each scale.ticks as { at, text } (text)}<span class="rule" style:left="{columns.label + at}px"></span>{/each}
    {#if rows.origin !== null}<span class="rule origin" style:left="{columns.label + scale.at(rows.origin)}px"
      ></span>{/if}
    {#each rows.groups as { label, note, isBold, lines }, index (index)}
      <div class={["group", { isBold, isStacked: columns.isStacked }]}>
        <p class={{ hasLeaders }} style:width={columns.isStacked ? "fit-content" : `${columns.label}px`}>
          <Label text={label} />
          {#if note}<span class="muted">· <Label text={note} /></span>{/if}
        </p>
        <div class="lines">
          {#each lines as line (line.mark)}
            <button
              aria-label={line.name}
              aria-pressed={line.mark === chosen}
              tabindex={line.mark === tabStop ? 0 : -1}
              style:margin-left="{-columns.label}px"
              style:padding-left="{columns.label}px"
              onclick={() => onchoose(line.mark)}
            >
              {@render drawing(line)}
              {#if line.figure}
                <span class="figure" style:width="{columns.figure}px"
                  ><span data-label="number">{line.figure}</span></span
                >
              {/if}
            </button>
          {/each}
        </div>
      </div>
    {/each}
  </div>
  {@render axis()}
</div>

<style>
  .rows {
    flex: none;
    font-size: 13px;
    line-height: 16px;
  }
  .groups {
    position: relative;
  }
  .rule {
    position: absolute;
    top: 0;
    bottom: 0;
    width: 1px;
    margin-left: -0.5px;
    background: var(--rule);
    pointer-events: none;
  }
  .origin {
    background: var(--line);
  }
  .group {
    display: flex;
  }
  .isNested .group {
    padding: 4px 0;
  }
  .isBold {
    font-weight: 600;
  }
  p {
    position: relative;
    flex: none;
    align-self: center;
    padding: 3px 8px 3px 0;
    pointer-events: none;
  }
  .isStacked {
    display: block;
  }
  /* The rules run behind it. */
  .isStacked p {
    padding-bottom: 0;
    background: var(--paper);
  }
  p.hasLeaders {
    padding-block: 0;
    text-align: right;
  }
  .lines {
    display: grid;
  }
  button {
    display: flex;
    align-items: center;
    border-radius: 2px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--panel);
    box-shadow:
      -6px 0 var(--panel),
      6px 0 var(--panel);
  }
  button[aria-pressed="true"] {
    background: var(--tint);
    box-shadow:
      -6px 0 var(--tint),
      6px 0 var(--tint);
  }
  svg {
    position: relative;
    display: block;
    flex: none;
    overflow: visible;
  }
  .leader {
    stroke: var(--border);
    stroke-dasharray: 1 3;
  }
  .dots {
    stroke: var(--line);
    stroke-width: 3.5;
    stroke-linecap: round;
  }
  .interval {
    stroke-width: 2;
  }
  circle {
    fill: var(--ink);
  }
  .figure {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    text-anchor: middle;
  }
</style>
