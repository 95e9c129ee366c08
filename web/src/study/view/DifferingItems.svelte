<!-- @component Of a paired difference of shares: in how many items each side is the higher. Dots could not count them. -->
<script lang="ts">
  import { conditionColour } from "../../parts/view/conditions";
  import type { Tally } from "../layout/tally";
  import Label from "./Label.svelte";

  const { tally, width }: { tally: Tally; width: number } = $props();
</script>

<svg {width} height="14" aria-hidden="true">
  {#each tally.parts as { from, share, series }, index (index)}
    <rect
      x={from * width}
      width={share * width}
      height="14"
      style:fill={series === null ? "var(--rule)" : conditionColour(series)}
    />
  {/each}
</svg>
<p style:width="{width}px">
  {#each tally.parts as { label }, index (index)}<span><Label text={label} /></span>{/each}
</p>

<style>
  svg {
    display: block;
  }
  p {
    display: grid;
    grid-template-columns: 1fr auto 1fr;
    gap: 16px;
    margin-top: 4px;
    font-size: 13px;
  }
  span:last-child {
    text-align: right;
  }
</style>
