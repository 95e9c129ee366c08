<!-- @component The items of a legend that name its colours. -->
<script lang="ts">
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import type { ColourGroup } from "../../layout/colouring";

  const { groups }: { groups: ColourGroup[] } = $props();
</script>

{#each groups as { label, colour } (colour)}
  <li><ConditionLabel {label} index={colour} /></li>
{/each}

<style>
  li {
    display: flex;
    max-width: 200px;
    color: var(--ink);
  }
  :global(.on-paper) li {
    max-width: 100%;
  }
</style>
