<!-- @component The numbers under a chart. -->
<script lang="ts">
  import type { Scale } from "../../layout/statistics-charts";

  const { scale }: { scale: Scale } = $props();
</script>

<div class="help">
  {#each scale.ticks as { at, text }, index (index)}
    <!-- One at the very end moves inwards, so that it is not cut off. -->
    <span style:left="{at}%" style:translate="-{at < 4 || at > 96 ? at : 50}%">{text}</span>
  {/each}
</div>

<style>
  div {
    position: relative;
    height: 18px;
  }
  span {
    position: absolute;
  }
</style>
