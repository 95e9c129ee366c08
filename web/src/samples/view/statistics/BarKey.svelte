<!-- @component Names the bars of a tally, in their order, and says how many outputs each is out of. -->
<script lang="ts">
  import type { SampleCondition, Share } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";

  const { conditions, shares }: { conditions: SampleCondition[]; shares: Share[] } = $props();
</script>

<div class="help">
  {#each conditions as { label }, index (index)}
    {@const size = counted(shares[index]?.of ?? 0, "output")}
    <span
      >{#if conditions.length > 1}<ConditionLabel {label} {index} /> ({size}){:else}Out of {size}.{/if}</span
    >
  {/each}
  <span>Lines are 95% intervals.</span>
</div>

<style>
  .help {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
    margin-top: 8px;
  }
  span {
    display: flex;
    gap: 4px;
    max-width: 100%;
    white-space: nowrap;
  }
</style>
