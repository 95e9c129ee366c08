<script lang="ts">
  import ConditionLabel from "./ConditionLabel.svelte";
  import ShapeIcon from "./ShapeIcon.svelte";

  const { label, index }: { label: string; index: number } = $props();
</script>

<ConditionLabel {label} {index}>
  {#snippet mark()}<ShapeIcon {index} />{/snippet}
</ConditionLabel>
