<script lang="ts">
  import type { GraphNode, GraphPath, SampleCondition } from "../../../api/types";
  import { proseGlyphs } from "../../../parts/layout/glyphs";
  import { probabilityText } from "../../../parts/layout/numbers";
  import { graphNodeOffers } from "../../links";
  import LinkRow from "../../../parts/links/LinkRow.svelte";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import ConditionCounts from "./ConditionCounts.svelte";

  interface Props {
    node: GraphNode;
    conditions: SampleCondition[];
    totals: number[];
    /** The output that its links follow. */
    path: GraphPath | undefined;
    onclose: () => void;
  }
  const { node, conditions, totals, path, onclose }: Props = $props();

  const firstVariants = 6;
  let showsAll = $state(false);
  const variants = $derived(showsAll ? node.variants : node.variants.slice(0, firstVariants));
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
        <th scope="col">Outputs</th>
        {#if node.mean_probability !== null}<th scope="col">Probability</th>{/if}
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
          <td>{count.toLocaleString("en")}</td>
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
  {#if node.mean_probability !== null}
    <p class="help">
      The model’s mean probability of these words after what precedes them{node.variants.length > 1
        ? `: ${percent(node.mean_probability)} over all wordings`
        : ""}.
    </p>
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
