<!-- @component Which column of an import has the outputs, and which make its conditions. -->
<script lang="ts">
  import type { ImportSummary } from "../../api/types";
  import Popover from "../../parts/view/Popover.svelte";
  import { groupByLabel } from "../../api/control-names";
  import { forAllFiles, forFile, type ImportRequest } from "../import-files";

  interface Props {
    request: ImportRequest;
    summary: ImportSummary;
    onchange: (change: Partial<ImportRequest>) => void;
  }
  const { request, summary, onchange }: Props = $props();

  /** The file that the menus are for, from 1, or 0 for all. */
  let chosenFile = $state(0);
  const number = $derived(chosenFile <= request.file.length ? chosenFile : 0);
  const file = $derived(summary.files?.[number - 1]);
  const asked = $derived({ ...request, ...request.per_file.find((own) => own.file === number) });
  const isMixed = $derived(!file && request.per_file.some((own) => own.column ?? own.by));
  const columns = $derived(file?.columns ?? summary.columns);
  const factors = $derived((file ? [file] : (summary.files ?? [])).flatMap((each) => each.factors));
  const found = $derived(file ? [file.column].filter(Boolean) : summary.text_columns);
  const textColumns = $derived(asked.column && !isMixed ? [asked.column] : found);
  const by = $derived(asked.by.length && !isMixed ? asked.by.filter(Boolean) : (file ?? summary).by);
  let columnMenu: Popover;
  let path = $state("");

  function change(options: { column?: string; by: string[] }) {
    onchange(number ? forFile(request, number, options) : forAllFiles(request, options));
  }

  function useColumn(column: string) {
    columnMenu.close();
    change({ column, by: asked.by.filter((other) => other !== column && (columns.includes(other) || !other)) });
  }

  function toggleGrouping(column: string) {
    const chosen = by.includes(column) ? by.filter((other) => other !== column) : [...by, column];
    change({ by: chosen.length ? chosen : [""] });
  }
</script>

{#snippet whichFile()}
  {#if request.file.length > 1}
    <select class="box small" aria-label="File" bind:value={chosenFile}>
      <option value={0}>For all files</option>
      {#each request.file as { name }, index (index)}<option value={index + 1}>For {name}</option>{/each}
    </select>
  {/if}
{/snippet}

<Popover bind:this={columnMenu} kind="box" label="Column" width={340}>
  {#snippet face()}<span class="muted">Column</span><b>{textColumns.join(", ") || "replies"}</b>{/snippet}
  <p class="help">The column that has the outputs.</p>
  {@render whichFile()}
  <div>
    {#if asked.column}<button class="choice muted" onclick={() => useColumn("")}>Find it by itself</button>{/if}
    {#each columns as column (column)}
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
  {@render whichFile()}
  {#each [...new Set([...factors, ...columns])].filter((column) => !textColumns.includes(column)) as column (column)}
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
