<!-- @component The list layout: a column of outputs for each condition. -->
<script lang="ts">
  import type { SampleCondition, WordGraph } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import { conditionColour } from "../../../parts/view/conditions";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import OutputRows from "../inspector/OutputRows.svelte";
  import { indexPaths, type PathIndex } from "../inspector/path-index";
  import type { SampleSelection } from "../selection.svelte";
  import type { Column } from "./columns";

  interface Props {
    columns: Column[];
    graph: WordGraph;
    conditions: SampleCondition[];
    selection: SampleSelection;
    through: PathIndex | null;
  }
  const { columns, graph, conditions, selection, through }: Props = $props();

  const paths = $derived(indexPaths(graph.paths));
</script>

<!-- The headings have a row of their own, so that they stay level when one wraps, and stay in sight. -->
<div class="list" style:--columns={columns.length}>
  <div class="row headings">
    {#each columns as { label, kept, total }, index (index)}
      <h2 style:--colour={conditionColour(index)}>
        <ConditionLabel {label} {index} />
        <span class="help">{kept < total ? `${kept.toLocaleString("en")} of ` : ""}{counted(total, "output")}</span>
      </h2>
    {/each}
  </div>
  <div class="row">
    {#each columns as { label, rows }, index (index)}
      <div>
        <OutputRows
          label="Outputs of {label}"
          labelled={false}
          pattern={selection.marked}
          {rows}
          {conditions}
          {selection}
          {paths}
          {through}
        />
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    min-width: calc(var(--columns) * 230px - 20px);
  }
  .row {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    column-gap: 20px;
  }
  .headings {
    position: sticky;
    z-index: 1;
    top: 0;
    margin-bottom: -1px;
    background: var(--paper);
  }
  h2 {
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    align-items: center;
    justify-content: space-between;
    column-gap: 10px;
    padding: 12px 8px 6px;
    border-bottom: 2px solid var(--colour);
    font-size: 14px;
    font-weight: 600;
  }
  :global(.on-paper) .headings {
    margin-bottom: 0;
    background: none;
  }
  .row :global(.none) {
    padding-top: 8px;
  }
</style>
