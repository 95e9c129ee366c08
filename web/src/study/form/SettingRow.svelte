<!-- @component A setting's name and help, beside its field. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, help, children }: { label: string; help: string; children: Snippet<[string]> } = $props();

  const id = $props.id();
</script>

<div class="row">
  <div><label for={id}>{label}</label><span class="help">{help}</span></div>
  {@render children(id)}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: start;
    gap: 16px;
  }
  .row > :global(.box) {
    width: 180px;
  }
  label {
    font-weight: 500;
  }
</style>
