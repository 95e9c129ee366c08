<!-- @component The raw outputs. Rows are added as the end of the list comes near, so its length costs nothing. -->
<script lang="ts">
  import type { GraphPath, SampleCondition, WordGraph } from "../../../api/types";
  import { counted } from "../../../layout/numbers";
  import { keptPaths } from "../../../layout/samples/kept";
  import type { OutputPlace, SampleSelection } from "../selection.svelte";
  import { nodeSpans } from "./highlights";
  import { groupedRows, type OutputRow } from "./output-rows";
  import OutputItem from "./OutputItem.svelte";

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

  const batch = 40;
  let grouping = $state(false);

  const keyOf = ({ condition, output }: OutputPlace) => output * conditions.length + condition;
  const byKey = (paths: GraphPath[]) => new Map(paths.map((path) => [keyOf(path), path]));

  const paths = $derived(byKey(graph.paths));
  const through = $derived(
    selection.nodes.length ? byKey(keptPaths(graph, { nodes: selection.nodes, filter: null })) : null,
  );
  const kept = $derived(through ? rows.filter((row) => through.has(keyOf(row))) : rows);
  const listed = $derived.by(() => {
    const rest = through ? rows.filter((row) => !through.has(keyOf(row))) : [];
    return grouping ? groupedRows(kept).concat(groupedRows(rest)) : kept.concat(rest);
  });
  /** Starts again with each new list. */
  let built = $derived(Math.min(batch, listed.length));
  const tracedKey = $derived(selection.traced && keyOf(selection.traced));
  /** An output that was traced from the picture may be far down. */
  const far = $derived(tracedKey === null ? undefined : listed.slice(built).find((row) => keyOf(row) === tracedKey));
  const hasProbabilities = $derived(conditions.some(({ outputs }) => outputs.some(({ logprob }) => logprob !== null)));

  function buildMoreWhenSeen(item: HTMLElement) {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) built += batch;
    });
    observer.observe(item);
    return () => observer.disconnect();
  }

  function toggleTrace({ condition, output }: OutputPlace) {
    selection.traced = tracedKey === keyOf({ condition, output }) ? null : { condition, output };
  }
</script>

<div class="title">
  <h2 class="section" aria-live="polite">
    {kept.length < total ? `${kept.length.toLocaleString("en")} of ` : ""}{counted(total, "output")}
  </h2>
  <label class="muted"><input type="checkbox" bind:checked={grouping} /> Group identical</label>
</div>
{#if hasProbabilities}
  <p class="help">
    <i>p</i> is the model’s probability of an output.
    {#if grouping}Its expected share also allows for temperature and cuts.{/if}
  </p>
{/if}
{#snippet item(row: OutputRow)}
  {@const key = keyOf(row)}
  {@const path = through?.get(key)}
  {@const condition = conditions[row.condition]}
  {#if condition}
    <OutputItem
      {row}
      {condition}
      {pattern}
      labelled={conditions.length > 1}
      selected={path ? nodeSpans(path, selection.nodes) : []}
      dimmed={through !== null && !path}
      traced={key === tracedKey}
      inGraph={paths.has(key)}
      onclick={() => toggleTrace(row)}
    />
  {/if}
{/snippet}

<div role="list" aria-label="Outputs">
  {#if far}{#key keyOf(far)}{@render item(far)}{/key}{/if}
  {#each { length: Math.ceil(built / batch) }, index (index)}
    <div class="batch">
      {#each listed.slice(index * batch, (index + 1) * batch) as row (keyOf(row))}{@render item(row)}{/each}
    </div>
  {:else}
    <div role="listitem" class="none muted">
      {selection.figure ? "The filter leaves no output." : "No output has this text."}
    </div>
  {/each}
</div>
{#if built < listed.length}
  {#key built}<div class="near-end" {@attach buildMoreWhenSeen}></div>{/key}
{/if}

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
  [role="list"] {
    margin: 6px -8px 0;
  }
  .none {
    padding: 0 8px;
  }
  /* At every frame the browser asks what it can skip, which for thousands of single rows is slow. */
  .batch + .batch,
  .batch:first-child > :global(*) {
    content-visibility: auto;
    contain-intrinsic-height: auto 80px;
  }
  .batch + .batch {
    contain-intrinsic-height: auto 3200px;
  }
  .near-end {
    height: 400px;
    margin-top: -400px;
    pointer-events: none;
  }
</style>
