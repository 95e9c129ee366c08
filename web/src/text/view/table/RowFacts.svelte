<!-- @component The chosen row's cells, and its figures under each model. -->
<script lang="ts">
  import { bitsOf, figureNames, figureText, rowFigures } from "../../layout/table/row-figures";
  import type { Row, ScoredTable } from "../../layout/table/rows";
  import ModelFigures from "./ModelFigures.svelte";
  import { counted } from "../../../parts/layout/numbers";

  const { table, row, onedit }: { table: ScoredTable; row: Row; onedit?: () => void } = $props();

  const longestCell = 300;
  const cells = $derived(table.labelColumns.map((column) => [column, row.cells[column] ?? ""] as const));
  const lines = $derived(
    figureNames(table.hasRegions).map((name) => {
      const { label, explanation, of } = rowFigures[name];
      return { name: label, help: explanation, values: row.conditions.map((each) => figureText(of(each))) };
    }),
  );
  const mostListed = 200;
  const regions = $derived(row.conditions[0]?.regions ?? []);
  const regionLines = $derived(
    regions.slice(0, mostListed).map(({ text }, index) => ({
      name: text.slice(0, 80) || "(empty)",
      values: row.conditions.map((each) => figureText(bitsOf(each.regions?.[index]?.logprob))),
    })),
  );
</script>

<div class="facts">
  <div class="title">
    <h2>Line {row.line}</h2>
    {#if onedit}<button class="pill" title="Open this row alone in the editor" onclick={onedit}>Edit a copy</button
      >{/if}
  </div>
  <dl>
    {#each cells as [column, cell] (column)}
      <dt class="muted"><bdi>{column}</bdi></dt>
      <dd><bdi>{cell.slice(0, longestCell)}{cell.length > longestCell ? "…" : ""}</bdi></dd>
    {/each}
  </dl>
  <ModelFigures label="Figures of the row" models={table.models} {lines} />
  {#if regions.length}
    <details open={regions.length <= 20}>
      <summary>Surprisal of its {counted(regions.length, "region")}, in bits</summary>
      <ModelFigures label="Regions of the text" models={table.models} lines={regionLines} />
      {#if regions.length > mostListed}<p class="help">These are the first {mostListed}. Export as CSV has all.</p>{/if}
    </details>
  {/if}
</div>

<style>
  .facts {
    margin-bottom: 14px;
    padding-bottom: 14px;
    border-bottom: 1px solid var(--rule);
  }
  details {
    margin-top: 8px;
  }
  .title {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 2px 12px;
    margin: 6px 0 8px;
    overflow-wrap: anywhere;
  }
</style>
