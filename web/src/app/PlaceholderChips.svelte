<!-- @component The values of each placeholder, or the table of values that a document brought. -->
<script lang="ts">
  import PlaceholderValues from "./PlaceholderValues.svelte";
  import type { PromptEditors } from "./prompt-editors.svelte";

  interface Props {
    names: string[];
    vary: Record<string, string[]>;
    table?: string;
    editors: PromptEditors;
  }
  let { names, vary = $bindable(), table = $bindable(""), editors }: Props = $props();

  const values = $derived(editors.values);
  const columns = $derived(table.split("\n", 1)[0]?.match(/\w+/g) ?? ([] as string[]));
</script>

{#if table}
  <button type="button" class="pill" title={table.slice(0, 500)} onclick={() => (table = "")}>
    Table of {columns.join(", ")} <span class="muted">Remove</span>
  </button>
{/if}
{#each names.filter((name) => !columns.includes(name)) as name (name)}
  <PlaceholderValues
    bind:this={values[name]}
    {name}
    bind:values={() => vary[name] ?? [], (changed) => (vary = { ...vary, [name]: changed })}
  />
{/each}
