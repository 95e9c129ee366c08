<script lang="ts">
  import type { Outcome } from "../../parts/state/server-directory.svelte";

  const { outcome }: { outcome: Outcome | null } = $props();
</script>

{#if outcome?.error}<p class="error" role="alert"><b>Error</b> {outcome.error}</p>{/if}
{#each outcome?.warnings ?? [] as warning, index (index)}<p role="status"><b>Warning</b> {warning}</p>{/each}

<style>
  p {
    margin-top: 8px;
    padding: 6px 8px;
    border-radius: 6px;
    background: var(--warning);
    font-size: 13px;
  }
  .error {
    background: var(--error);
  }
  b {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
