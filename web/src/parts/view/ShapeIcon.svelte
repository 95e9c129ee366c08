<!-- @component A condition's shape, beside text. -->
<script lang="ts">
  import ConditionShape from "./ConditionShape.svelte";

  const { index }: { index: number } = $props();
</script>

<svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true"><ConditionShape {index} /></svg>

<style>
  svg {
    flex: none;
    vertical-align: -1px;
  }
</style>
