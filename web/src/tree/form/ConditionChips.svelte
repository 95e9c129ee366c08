<script lang="ts">
  import type { TreeCondition } from "../../api/types";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";

  interface Props {
    conditions: (TreeCondition | null)[];
    onreveal: (condition: number) => void;
  }
  const { conditions, onreveal }: Props = $props();
</script>

{#if conditions.length > 1}
  {#each conditions as condition, index (index)}
    {#if condition}
      <button type="button" class="pill chip" title="Go to this tree" onclick={() => onreveal(index)}>
        <ConditionLabel label={condition.label} {index} />
      </button>
    {/if}
  {/each}
{/if}

<style>
  .chip {
    max-width: min(320px, 20vw);
  }
</style>
