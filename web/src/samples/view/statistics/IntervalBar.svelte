<!-- @component A bar from 0 to 1 in a condition's colour, with a line over its interval. -->
<script lang="ts">
  import { conditionColour } from "../../../parts/view/conditions";

  interface Props {
    condition: number;
    value: number;
    low?: number | null;
    high?: number | null;
  }
  const { condition, value, low = null, high = null }: Props = $props();
</script>

<span class="track" style:--colour={conditionColour(condition)}>
  <span class="bar" style:width="{100 * value}%"></span>
  {#if low !== null && high !== null}
    <span class="interval" style:left="{100 * low}%" style:width="{100 * (high - low)}%"></span>
  {/if}
</span>

<style>
  .track {
    position: relative;
    display: flex;
    height: 7px;
    border-radius: 1px;
    background: color-mix(in srgb, var(--colour) 16%, transparent);
  }
  .bar {
    border-radius: 1px;
    background: var(--colour);
    opacity: 0.85;
  }
  .interval {
    position: absolute;
    top: 3px;
    height: 1px;
    background: var(--ink);
  }
</style>
