<script lang="ts">
  import ProseTab from "./ProseTab.svelte";
  import TableTab from "./TableTab.svelte";
  import type { TextState } from "./state.svelte";

  const { tab }: { tab: TextState } = $props();
</script>

{#each tab.table ? [tab.table] : [] as table (table)}
  <TableTab {tab} {table} />
{:else}
  <ProseTab {tab} />
{/each}
