<!-- @component Which column of an import has the outputs, and which make its conditions. -->
<script lang="ts">
  import type { ImportSummary } from "../../api/types";
  import Popover from "../../parts/view/Popover.svelte";
  import type { ImportRequest } from "../state.svelte";
  import { groupByLabel } from "../import-files";

  interface Props {
    request: ImportRequest;
    summary: ImportSummary;
    onchange: (change: Partial<ImportRequest>) => void;
  }
  const { request, summary, onchange }: Props = $props();

  const textColumns = $derived(request.column ? [request.column] : summary.text_columns);
  const by = $derived(request.by.length ? request.by.filter(Boolean) : summary.by);
  let columnMenu: Popover;
  let path = $state("");

  function useColumn(column: string) {
    columnMenu.close();
    onchange({ column, by: request.by.filter((other) => other !== column), only: [] });
  }

  function toggleGrouping(column: string) {
    const chosen = by.includes(column) ? by.filter((other) => other !== column) : [...by, column];
    onchange({ by: chosen.length ? chosen : [""], only: [] });
  }
</script>

<Popover bind:this={columnMenu} kind="box" label="Column" width={340}>
  {#snippet face()}<span class="muted">Column</span><b>{textColumns.join(", ")}</b>{/snippet}
  <p class="help">The column that has the outputs.</p>
  <div>
    {#each summary.columns as column (column)}
      <button class="choice" aria-current={textColumns.includes(column)} onclick={() => useColumn(column)}>
        {column}
      </button>
    {/each}
  </div>
  <input
    class="box small"
    aria-label="Path into nested JSON"
    placeholder="Or a path, such as choices.0.text"
    spellcheck="false"
    bind:value={path}
    onkeydown={({ key }) => key === "Enter" && path && useColumn(path)}
  />
</Popover>

<Popover kind="box" label={groupByLabel} width={340}>
  {#snippet face()}<span class="muted">{groupByLabel}</span><b>{by.join(", ") || "nothing"}</b>{/snippet}
  <p class="help">Each value of the ticked columns is a condition. With none ticked, a file’s outputs are pooled.</p>
  {#each summary.columns.filter((column) => !textColumns.includes(column)) as column (column)}
    <label
      ><input type="checkbox" checked={by.includes(column)} onchange={() => toggleGrouping(column)} /> {column}</label
    >
  {/each}
</Popover>

<style>
  b {
    max-width: 140px;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
  }
  .choice,
  label {
    overflow-wrap: anywhere;
  }
  [aria-current="true"] {
    font-weight: 600;
  }
</style>
