<script lang="ts">
  import { answerFont, lineHeight, type DotPlot, type Row } from "../layout/dot-plot";
  import { readsRightToLeft, spoken } from "../../parts/layout/glyphs";
  import { conditionColour } from "../../parts/view/conditions";
  import { fontStyle } from "../../parts/view/measure-text";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import ConditionShape from "../../parts/view/ConditionShape.svelte";

  interface Props {
    id: string;
    plot: DotPlot;
    row: Row;
    place: number;
    selected: boolean;
    onselect: () => void;
  }
  const { id, plot, row, place, selected, onselect }: Props = $props();

  const { labels, axis, ratios } = $derived(plot);
  const y = $derived(row.height / 2);
  const xs = $derived(row.dots.map(({ x }) => x));
  const name = $derived(row.lines.map(spoken).join(" "));
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus and the keys) -->
<g
  {id}
  role="option"
  aria-selected={selected}
  aria-posinset={place + 1}
  aria-setsize={plot.rows.length}
  aria-label="{name}: {[...row.values, ...(row.ratio ? [row.ratio.text] : [])].join(', ')}"
  transform="translate(0 {row.top})"
  onclick={onselect}
>
  <rect class="band" width={plot.width} height={row.height} rx="4" />
  <foreignObject width={labels.right} height={row.height}>
    <div
      style="{fontStyle(answerFont)};line-height:{lineHeight}px;padding-top:{y - (row.lines.length * lineHeight) / 2}px"
      dir={readsRightToLeft(name) ? "rtl" : "ltr"}
    >
      {#each row.lines as glyphs, index (index)}<div><span data-label><Glyphs {glyphs} /></span></div>{/each}
    </div>
  </foreignObject>
  <path data-edge class="guide" d="M{labels.right + 8} {y}H{axis.right}" />
  {#each row.dots as { condition, dy, interval } (condition)}
    {#if interval}
      <path class="interval" d="M{interval.left} {y + dy}H{interval.right}" style:stroke={conditionColour(condition)} />
    {/if}
  {/each}
  {#if xs.length > 1 && !row.dots[0]?.interval}<path class="range" d="M{Math.min(...xs)} {y}H{Math.max(...xs)}" />{/if}
  {#each row.dots as { condition, x, dy } (condition)}<ConditionShape index={condition} {x} y={y + dy} />{/each}
  {#each plot.valueColumns as x, condition (condition)}
    <text data-label="number" class={{ muted: ratios }} {x} {y}>{row.values[condition]}</text>
  {/each}
  {#if ratios && row.ratio}
    {@const { left, right, favoured, text } = row.ratio}
    {#if ratios.hasBars}<rect
        x={left}
        y={y - 4}
        width={right - left}
        height="8"
        style:fill={conditionColour(favoured)}
      />{/if}
    <text data-label="number" x={ratios.textRight} {y}>{text}</text>
  {/if}
</g>

<style>
  g {
    outline: 0;
    cursor: pointer;
  }
  .band {
    fill: var(--ink);
    fill-opacity: 0;
  }
  g:hover .band {
    fill-opacity: 0.04;
  }
  g[aria-selected="true"] .band {
    fill-opacity: 0.09;
  }
  foreignObject {
    overflow: visible;
  }
  foreignObject > div {
    text-align: right;
    white-space: pre;
  }
  .guide {
    stroke: var(--border);
    stroke-dasharray: 1 3;
  }
  .interval {
    stroke-width: 2;
  }
  .range {
    stroke: var(--line);
    stroke-width: 2;
  }
  text {
    fill: currentColor;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-anchor: end;
    dominant-baseline: central;
  }
</style>
