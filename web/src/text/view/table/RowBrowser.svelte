<!-- @component The list of rows, with its search and the choice of its figure. -->
<script lang="ts">
  import { counted } from "../../../parts/layout/numbers";
  import { listedFigures, rowFigures } from "../../layout/table/row-figures";
  import { hasSeveralTextColumns, rowsFound, sortedBy, type ScoredTable } from "../../layout/table/rows";
  import { useShown } from "../../../parts/view/shown";
  import type { TableDisplay } from "./display";
  import RowList from "./RowList.svelte";

  interface Props {
    table: ScoredTable;
    plotted: number[];
    colours: number[];
    display: TableDisplay;
    onchange: (change: Partial<TableDisplay>) => void;
  }
  const { table, plotted, colours, display, onchange }: Props = $props();

  const isShown = useShown();
  let searchBox: HTMLInputElement;
  let list = $state<RowList>();

  // Apart, so that choosing a row neither searches nor sorts again.
  const { search, sort, figure } = $derived(display);
  const found = $derived(rowsFound(table.rows, search));
  const noun = $derived(hasSeveralTextColumns(table) ? "text" : "row");
  const listed = $derived(sort ? sortedBy(found, sortedValue, sort < 0) : found);

  function sortedValue(index: number) {
    const condition = table.rows[index]?.conditions[Math.abs(sort) - 1];
    return condition ? rowFigures[figure].of(condition) : null;
  }

  function searchFor(search: string) {
    onchange({ search });
    if (listed[0] !== undefined && !listed.includes(display.index)) onchange({ index: listed[0] });
  }

  function enterList(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter") || event.ctrlKey) return;
    event.preventDefault();
    list?.focus();
  }

  /** In the text, the keys search that. Pressed again, they are left to the browser's own Find. */
  function find(event: KeyboardEvent) {
    if (event.key.toLowerCase() !== "f" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    if (!isShown() || document.querySelector("dialog:modal, :popover-open, .cm-editor:focus-within")) return;
    event.stopPropagation();
    if (document.activeElement === searchBox) return;
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  }
</script>

<svelte:window onkeydowncapture={find} />

<div class="tools">
  <input
    class="box small"
    type="search"
    aria-label="Search the rows"
    placeholder="Search"
    dir="auto"
    spellcheck="false"
    bind:this={searchBox}
    bind:value={() => search, searchFor}
    onkeydown={enterList}
  />
  <span class="count muted" aria-live="polite">
    {search.trim() ? `${found.length.toLocaleString("en")} of ` : ""}{counted(table.rows.length, noun)}
  </span>
  <span class="help" title={rowFigures[figure].explanation}>{rowFigures[figure].explanation}</span>
  <select class="box small" aria-label="Figure" bind:value={() => figure, (figure) => onchange({ figure })}>
    {#each listedFigures(table) as name (name)}<option value={name}>{rowFigures[name].label}</option>{/each}
  </select>
</div>
{#if listed.length}
  <RowList bind:this={list} {table} {listed} {plotted} {colours} {display} {onchange} />
{:else}
  <p class="muted">No row has all of these words in its cells.</p>
{/if}

<style>
  .tools {
    display: flex;
    flex: none;
    align-items: center;
    gap: 12px;
    padding: 6px var(--margin);
    font-size: 13px;
  }
  input {
    width: 180px;
  }
  .count {
    white-space: nowrap;
  }
  .help {
    flex: 1;
    line-height: 1.2;
    text-align: right;
  }
  p {
    padding: 16px var(--margin);
  }
</style>
