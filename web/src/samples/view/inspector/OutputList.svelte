<!-- @component The raw outputs beside a graph, with those through the selected nodes first. -->
<script lang="ts">
  import type { SampleCondition, WordGraph } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import type { SampleSelection } from "../selection.svelte";
  import { groupedRows, hasProbabilities, type OutputRow } from "./output-rows";
  import OutputRows from "./OutputRows.svelte";
  import { indexPaths, indexPathsThrough } from "./path-index";

  interface Props {
    graph: WordGraph;
    conditions: SampleCondition[];
    selection: SampleSelection;
    pattern: RegExp | null;
    /** Those that the search and the chosen figure leave. */
    rows: OutputRow[];
    total: number;
  }
  const { graph, conditions, selection, pattern, rows, total }: Props = $props();

  let grouping = $state(false);

  const paths = $derived(indexPaths(graph.paths));
  const through = $derived(indexPathsThrough(graph, selection.nodes));
  const kept = $derived(through ? rows.filter(through) : rows);
  const listed = $derived.by(() => {
    const rest = through ? rows.filter((row) => !through(row)) : [];
    return grouping ? groupedRows(kept).concat(groupedRows(rest)) : kept.concat(rest);
  });
</script>

<div class="title">
  <h2 class="section" aria-live="polite">
    {kept.length < total ? `${kept.length.toLocaleString("en")} of ` : ""}{counted(total, "output")}
  </h2>
  <label class="muted"><input type="checkbox" bind:checked={grouping} /> Group identical</label>
</div>
{#if hasProbabilities(conditions)}
  <p class="help">
    <i>p</i> is the model’s probability of an output.
    {#if grouping}Its expected share also allows for temperature and cuts.{/if}
  </p>
{/if}
<div class="rows">
  <OutputRows
    label="Outputs"
    rows={listed}
    labelled={conditions.length > 1}
    {conditions}
    {selection}
    {pattern}
    {paths}
    {through}
    yields
  />
</div>

<style>
  .title,
  label {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 4px;
  }
  label {
    align-self: end;
    align-items: center;
    margin-bottom: 4px;
    font-size: 12px;
    white-space: nowrap;
  }
  input {
    margin: 0;
  }
  .rows {
    margin: 6px -8px 0;
  }
</style>
