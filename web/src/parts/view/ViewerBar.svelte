<!-- @component Stands where the page has its form. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 12px;
    padding: 6px var(--gutter);
    border-bottom: 1px solid var(--rule);
    background: var(--panel);
    font-size: 13px;
  }
</style>
