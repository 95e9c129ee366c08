<!-- @component How many of each condition's outputs have something. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import { conditionColour } from "../../../parts/view/conditions";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";

  interface Props {
    label: string;
    conditions: SampleCondition[];
    counts: number[];
    totals: number[];
  }
  const { label, conditions, counts, totals }: Props = $props();
</script>

<ul aria-label={label}>
  {#each conditions as condition, index (index)}
    {@const count = counts[index] ?? 0}
    {@const total = totals[index] ?? 0}
    <li>
      <ConditionLabel label={condition.label} {index} />
      <span class="bar">
        <span style:width="{(100 * count) / (total || 1)}%" style:background={conditionColour(index)}></span>
      </span>
      <span class="count">{count.toLocaleString("en")} <span class="muted">of {total.toLocaleString("en")}</span></span>
    </li>
  {/each}
</ul>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 2px 10px;
    margin-top: 5px;
  }
  .bar {
    display: flex;
    grid-area: 2 / 1 / 3 / 3;
    height: 4px;
    overflow: hidden;
    border-radius: 1px;
    background: var(--tint);
  }
  .count {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }
</style>
