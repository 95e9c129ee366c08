<script lang="ts">
  import { answerMeasures, type MeasureName } from "../layout/measures";
  import type { Order } from "../layout/order";
  import Choice from "../../parts/view/Choice.svelte";

  interface Props {
    labels: string[];
    measures: MeasureName[];
    order: Order;
    onorder: (order: Order) => void;
  }
  const { labels, measures, order, onorder }: Props = $props();

  const ranks = $derived(measures.map((name): [Order["rank"], string] => [name, answerMeasures[name].shortName]));
  const names = $derived(labels.map((label) => label.trim().slice(0, 60) || "(empty)"));
  const sorts = $derived<(Omit<Order, "rank"> & { text: string })[]>([
    { sort: "value", by: 0, text: "highest value" },
    ...(names.length > 2 ? [{ sort: "spread" as const, by: 0, text: "widest spread" }] : []),
    ...names.map((name, index) => ({ sort: "value" as const, by: index + 1, text: `value in ${name}` })),
    ...names.slice(1).map((name, index) => ({
      sort: "ratio" as const,
      by: index + 2,
      text: names.length > 2 ? `ratio in ${name}` : "ratio",
    })),
  ]);

  function sortBy(index: number) {
    const chosen = sorts[index];
    if (chosen) onorder({ rank: order.rank, sort: chosen.sort, by: chosen.by });
  }
</script>

{#if ranks.length > 1}
  <Choice label="Rank by" options={ranks} bind:value={() => order.rank, (rank) => onorder({ ...order, rank })} />
{/if}
{#if labels.length > 1}
  <label>
    Sort by
    <select
      class="box small"
      bind:value={() => sorts.findIndex(({ sort, by }) => sort === order.sort && by === order.by), sortBy}
    >
      {#each sorts as { text }, index (index)}<option value={index}>{text}</option>{/each}
    </select>
  </label>
{/if}

<style>
  select {
    width: 130px;
    padding: 0 4px;
    text-overflow: ellipsis;
  }
</style>
