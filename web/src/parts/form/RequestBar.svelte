<!-- @component The bar under the header: a row for what is asked, and a row for the conditions that it makes. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { children, conditions, end }: { children: Snippet; conditions: Snippet; end?: Snippet } = $props();
</script>

<div class="bar">
  <div class="request">{@render children()}</div>
  <div class="conditions">
    {@render conditions()}
    <div class="end">{@render end?.()}</div>
  </div>
</div>

<style>
  .bar {
    flex: none;
    max-height: 45vh;
    padding: 12px var(--gutter);
    overflow-y: auto;
    border-bottom: 1px solid var(--rule);
    background: var(--panel);
  }
  .request {
    display: flex;
    align-items: start;
    gap: 8px;
  }
  .conditions {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin-top: 8px;
  }
  .end {
    display: flex;
    gap: 6px;
    margin-left: auto;
  }
</style>
