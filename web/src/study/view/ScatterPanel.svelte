<script lang="ts">
  import { conditionColour } from "../../parts/view/conditions";
  import { keyOf } from "../layout/marks";
  import { itemAt, plotEdges, type Scatter } from "../layout/scatter";
  import Label from "./Label.svelte";

  const { scatter, chosen, onchoose }: { scatter: Scatter; chosen: string; onchoose: (mark: string) => void } =
    $props();

  const { width, height, x, y } = $derived(scatter);
  const { left, right, top, bottom } = plotEdges;
  const ringed = $derived(scatter.points.find(({ item }) => keyOf("item", item) === chosen));

  function onclick({ currentTarget, clientX, clientY }: MouseEvent & { currentTarget: SVGElement }) {
    const box = currentTarget.getBoundingClientRect();
    const item = itemAt(scatter, clientX - box.left, clientY - box.top);
    onchoose(item === undefined ? scatter.mark : keyOf("item", item));
  }
</script>

<div style:width="{width}px">
  <button aria-pressed={chosen === scatter.mark} onclick={() => onchoose(scatter.mark)}>
    {#if scatter.title}<span class="help"><Label text={scatter.title} /></span>{/if}
    <b data-label="number">{scatter.figure}</b>
  </button>
  <!-- The keys reach the items in their rows. -->
  <svg {width} {height} aria-hidden="true" {onclick}>
    <path class="axis" d="M{left} {top}V{height - bottom}H{width - right}" />
    {#each y.ticks as { at, value, text } (text)}
      <path class="axis" d="M{left} {at}h-4" />
      {#if value === 0}<path class="rule" d="M{left} {at}H{width - right}" />{/if}
      <text class="side" data-label="number" x={left - 8} y={at}>{text}</text>
    {/each}
    {#each x.ticks as { at, text } (text)}
      <path class="axis" d="M{at} {height - bottom}v4" />
      <text class="below" data-label="number" x={at} y={height - bottom + 15}>{text}</text>
    {/each}
    <text class="below" data-label x={(left + width - right) / 2} y={height - 9}>{scatter.column}</text>
    <path
      class="dots"
      d={scatter.dots}
      style:stroke={conditionColour(scatter.series ?? 0)}
      stroke-width={scatter.points.length > 300 ? 3 : 7}
    />
    <path class="fit" data-edge d={scatter.line} />
    {#if ringed}<circle cx={ringed.x} cy={ringed.y} r="7" />{/if}
    {#each scatter.labels as label (label.item)}<text data-label x={label.left} y={label.y}>{label.text}</text>{/each}
  </svg>
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    justify-content: end;
  }
  button {
    margin: 0 -6px;
    padding: 2px 6px;
    border-radius: 4px;
    font-size: 13px;
  }
  button:hover {
    background: var(--panel);
  }
  button[aria-pressed="true"] {
    background: var(--tint);
  }
  b {
    font-weight: 600;
  }
  svg {
    cursor: pointer;
  }
  .rule {
    stroke: var(--rule);
  }
  .axis {
    fill: none;
    stroke: var(--line);
  }
  .dots {
    stroke-linecap: round;
    stroke-opacity: 0.8;
  }
  .fit,
  circle {
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    dominant-baseline: central;
  }
  .side {
    text-anchor: end;
  }
  .below {
    text-anchor: middle;
  }
</style>
