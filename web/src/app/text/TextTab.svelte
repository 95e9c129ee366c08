<script lang="ts">
  import ProseTab from "./ProseTab.svelte";
  import TableTab from "./table/TableTab.svelte";
  import type { TextBench } from "./text-bench.svelte";

  const { bench }: { bench: TextBench } = $props();
</script>

{#each bench.table ? [bench.table] : [] as table (table)}
  <TableTab {bench} {table} />
{:else}
  <ProseTab tab={bench} />
{/each}
