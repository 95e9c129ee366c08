<!-- @component The sections beside the picture: a search, the selected nodes, the statistics, and the raw outputs. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { GraphNode, WordGraph } from "../../../api/types";
  import type { Drawing } from "../../drawing";
  import { shownLayout, type SamplesDisplay } from "../display";
  import ForksSection from "../forks/ForksSection.svelte";
  import PassageSection from "../outline/PassageSection.svelte";
  import { keptPaths } from "../../layout/path-set";
  import { pathThrough } from "../../links";
  import { anyText, offerControls } from "../../../parts/view/controls";
  import { sharePictureSettings } from "../../../parts/view/picture-settings.svelte";
  import type { SampleSelection } from "../selection.svelte";
  import ConditionCounts from "./ConditionCounts.svelte";
  import { searchPattern } from "./highlights";
  import NodeSection from "./NodeSection.svelte";
  import { countByCondition, singleRows } from "./output-rows";
  import OutputList from "./OutputList.svelte";

  interface Props {
    graph: WordGraph;
    document: Drawing["document"];
    display: SamplesDisplay;
    selection: SampleSelection;
    /** Takes a fork's number. Absent where no model is at hand. */
    ontest?: (number: number) => void;
    busy?: boolean;
    /** The statistics. */
    children: Snippet;
  }
  const { graph, document, display, selection, ontest, busy, children }: Props = $props();

  const { conditions, outcomes, forks } = $derived(document);
  const layout = $derived(shownLayout(document, display));
  const listsOutputs = $derived(layout !== "list");
  const outline = $derived(layout === "outline" ? document.outline : undefined);
  const passage = $derived(outline?.passages[selection.passage ?? -1]);

  /** Among more outputs than this a search is slow enough to be felt, so it waits for a pause in the typing. */
  const mostSearchedAtOnce = 1000;
  const searchDelayMs = 150;
  const start = sharePictureSettings((): { search: string } => ({ search: typed }));
  let typed = $state(start.search ?? "");
  let typedBeforePause = $state(start.search ?? "");
  let field: HTMLInputElement;
  offerControls(() => ({ search: anyText(typed, (text) => (typed = typedBeforePause = text)) }));

  const rows = $derived(singleRows(conditions));
  const search = $derived(rows.length > mostSearchedAtOnce ? typedBeforePause : typed);
  const pattern = $derived(search ? searchPattern(search) : null);
  const found = $derived(pattern ? rows.filter(({ copies }) => copies.some(({ text }) => pattern.test(text))) : rows);
  const figure = $derived(selection.figure);
  const listed = $derived.by(() => {
    const counted = figure?.outputs.map((indices) => new Set(indices));
    return counted ? found.filter(({ condition, output }) => counted[condition]?.has(output)) : found;
  });
  const marked = $derived(pattern ?? (figure?.marked ? searchPattern(figure.marked) : null));
  const totals = $derived(conditions.map(({ outputs }) => outputs.length));
  /** Fewer than `totals` if the graph has only a sample of the outputs. */
  const pathTotals = $derived(countByCondition(graph.paths, conditions.length));

  /** The traced output if it passes through the node, or else one that the picture keeps, or else any. */
  function pathFor(node: GraphNode) {
    const { traced } = selection;
    const own = graph.paths.filter((path) => path.condition === traced?.condition && path.output === traced.output);
    return pathThrough(node, own) ?? pathThrough(node, keptPaths(graph, selection)) ?? pathThrough(node, graph.paths);
  }

  $effect(() => {
    const wanted = typed;
    const timer = setTimeout(() => (typedBeforePause = wanted), searchDelayMs);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (!pattern && !figure) return;
    const matching = conditions.map(({ outputs }) => new Uint8Array(outputs.length));
    for (const { condition, output } of listed) matching[condition]?.fill(1, output, output + 1);
    selection.filter = ({ condition, output }) => matching[condition]?.[output] === 1;
    selection.marked = marked;
    return () => (selection.filter = selection.marked = null);
  });

  // What a click in the picture adds is at the top.
  $effect(() => {
    if (selection.nodes.length) field.scrollIntoView({ block: "end" });
  });
</script>

<input
  bind:this={field}
  bind:value={typed}
  class="box"
  type="search"
  aria-label="Search the outputs"
  placeholder="Search or count a phrase"
  dir="auto"
  spellcheck="false"
/>
{#if pattern}
  <h2 class="section">Outputs with this text</h2>
  <ConditionCounts
    label="Outputs with this text"
    {conditions}
    counts={countByCondition(found, conditions.length)}
    {totals}
  />
{/if}

{#each selection.nodes as id (id)}
  {@const node = graph.nodes[id]}
  {#if node}<NodeSection
      {node}
      paths={graph.paths}
      {conditions}
      totals={pathTotals}
      path={pathFor(node)}
      onclose={() => selection.toggleNode(id)}
    />{/if}
{/each}
{#if selection.nodes.length > 1}
  {@const through = keptPaths(graph, { nodes: selection.nodes, filter: null })}
  <h2 class="section">Through all that is selected</h2>
  <ConditionCounts
    label="Through all that is selected"
    {conditions}
    counts={countByCondition(through, conditions.length)}
    totals={pathTotals}
  />
{/if}

{#if outline && passage}
  {#key passage}<div class="passage">
      <PassageSection {passage} sizes={outline.sizes} {conditions} {selection} />
    </div>{/key}
{/if}
<!-- What is selected comes first, and then its outputs. The statistics are of all outputs. -->
<div hidden={!!passage || (listsOutputs && selection.nodes.length > 0)} class={{ "statistics-alone": !listsOutputs }}>
  {#if outcomes}<ForksSection {outcomes} {forks} {outline} {conditions} {selection} {ontest} {busy} />{/if}
  {@render children()}
</div>

{#if figure}
  <div class="figure">
    <span><span class="muted">Only</span> <bdi>{figure.label}</bdi></span>
    <button class="pill" onclick={() => (selection.figure = null)}>Clear filter</button>
  </div>
{/if}
{#if listsOutputs && !passage}
  <OutputList {graph} {conditions} {selection} pattern={marked} rows={listed} total={rows.length} />
{/if}

<style>
  input {
    width: 100%;
    height: 32px;
    padding: 0 10px;
  }
  .passage {
    margin-top: 12px;
  }
  /* It stays in sight, since it also explains why the graph has fewer outputs. */
  .figure {
    position: sticky;
    z-index: 1;
    top: -14px;
    bottom: -20px;
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    margin: 8px -8px -8px;
    padding: 5px 8px;
    border-radius: 6px;
    background: var(--tint);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .figure > span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
