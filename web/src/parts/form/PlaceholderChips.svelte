<!-- @component The table of values, and the values of each placeholder that it does not fill. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { readTable, tableFills } from "./value-table";
  import PlaceholderTable from "./PlaceholderTable.svelte";
  import PlaceholderValues from "./PlaceholderValues.svelte";
  import type { PromptEditors } from "./prompt-editors.svelte";

  interface Props {
    names: string[];
    vary: Record<string, string[]>;
    table: string;
    editors: PromptEditors;
  }
  let { names, vary = $bindable(), table = $bindable(), editors }: Props = $props();

  const values = $derived(editors.values);
  const filled = $derived(names.filter((name) => tableFills(table, name)));

  $effect(() => {
    const content = table;
    untrack(() => void readTable(content));
  });
</script>

{#if table}<PlaceholderTable bind:this={editors.table} {filled} bind:table />{/if}
{#each names.filter((name) => !filled.includes(name)) as name (name)}
  <PlaceholderValues
    bind:this={values[name]}
    {name}
    bind:values={() => vary[name] ?? [], (changed) => (vary = { ...vary, [name]: changed })}
  />
{/each}
