<script lang="ts">
  import type { GraphNode, GraphPath, SampleCondition } from "../../../api/types";
  import { proseGlyphs } from "../../../parts/layout/glyphs";
  import { probabilityText } from "../../../parts/layout/numbers";
  import { mostReadableConditions } from "../../drawing";
  import { graphNodeOffers } from "../../links";
  import LinkRow from "../../../parts/links/LinkRow.svelte";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import ShapeIcon from "../../../parts/view/ShapeIcon.svelte";
  import ConditionCounts from "./ConditionCounts.svelte";

  interface Props {
    node: GraphNode;
    paths: GraphPath[];
    conditions: SampleCondition[];
    totals: number[];
    /** The output that its links follow. */
    path: GraphPath | undefined;
    onclose: () => void;
  }
  const { node, paths, conditions, totals, path, onclose }: Props = $props();

  const firstVariants = 4;
  let showsAll = $state(false);
  const variants = $derived(showsAll ? node.variants : node.variants.slice(0, firstVariants));
  /** By wording, how many outputs of each condition have it. Null where that would take too many columns. */
  const split = $derived.by(() => {
    if (conditions.length < 2 || conditions.length > mostReadableConditions) return null;
    const counts = new Map(node.variants.map(({ text }) => [text, conditions.map(() => 0)]));
    for (const { condition, steps } of paths) {
      const own = counts.get(steps.find((step) => step.node === node.id)?.text.trim() ?? "\n");
      if (own) own[condition] = (own[condition] ?? 0) + 1;
    }
    return counts;
  });
  const percent = (probability: number | null) => (probability === null ? "" : probabilityText(Math.log(probability)));
</script>

<div class="node" role="group" aria-label={node.label}>
  <div class="title">
    <h2 dir="auto"><Glyphs glyphs={proseGlyphs(node.label)} /></h2>
    <button class="icon" aria-label="Deselect {node.label}" onclick={onclose}>×</button>
  </div>
  <ConditionCounts label="Outputs through it" {conditions} counts={node.counts} {totals} />
  <table aria-label="Wordings">
    <thead>
      <tr>
        <th scope="col">Wording</th>
        {#each split ? conditions : [] as { label }, index (index)}
          <th scope="col" title={label}><span role="img" aria-label={label}><ShapeIcon {index} /></span></th>
        {:else}
          <th scope="col">Outputs</th>
        {/each}
        {#if node.mean_probability !== null}<th
            scope="col"
            title="The model’s mean probability of these words after what precedes them">Probability</th
          >{/if}
      </tr>
    </thead>
    <tbody>
      {#each variants as { text, count, mean_probability }, index (index)}
        <tr>
          <th scope="row"
            ><bdi
              >{#if text}<Glyphs glyphs={proseGlyphs(text)} />{:else}(white space){/if}</bdi
            ></th
          >
          {#each split?.get(text) ?? [count] as own, column (column)}<td>{own.toLocaleString("en")}</td>{/each}
          {#if node.mean_probability !== null}<td class="muted">{percent(mean_probability)}</td>{/if}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if node.variants.length > firstVariants}
    <button class="more muted" onclick={() => (showsAll = !showsAll)}>
      {showsAll ? "Show fewer" : `Show all ${node.variants.length.toLocaleString("en")} wordings`}
    </button>
  {/if}
  {#if node.mean_probability !== null && node.variants.length > 1}
    <p class="help">Over all wordings, the mean probability is {percent(node.mean_probability)}.</p>
  {/if}
  {#if path}<LinkRow offers={graphNodeOffers(conditions, node, path)} />{/if}
</div>

<style>
  .node {
    margin-top: 16px;
  }
  .title {
    display: flex;
    align-items: start;
    gap: 6px;
    margin-bottom: 6px;
  }
  h2 {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  table {
    width: 100%;
    margin-top: 8px;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 2px 0 2px 12px;
    font-weight: inherit;
    text-align: right;
    vertical-align: baseline;
  }
  th:first-child {
    width: 100%;
    padding-left: 0;
    font-variant-numeric: normal;
    text-align: left;
    overflow-wrap: anywhere;
  }
  thead th {
    color: var(--muted);
    font-size: 12px;
  }
  .more {
    min-height: 24px;
    font-size: 12px;
    text-decoration: underline;
  }
  .help {
    margin-top: 4px;
  }
</style>
