<script lang="ts">
  import ProseTab from "./ProseTab.svelte";
  import TableTab from "./TableTab.svelte";
  import type { TextBench } from "./state.svelte";

  const { bench }: { bench: TextBench } = $props();
</script>

{#each bench.table ? [bench.table] : [] as table (table)}
  <TableTab {bench} {table} />
{:else}
  <ProseTab tab={bench} />
{/each}
