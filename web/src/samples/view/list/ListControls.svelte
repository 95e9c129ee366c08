<script lang="ts">
  import { orderNames, type SamplesDisplay } from "../display";
  import { isByProbability, type RowOrder } from "../inspector/output-rows";

  interface Props {
    display: SamplesDisplay;
    hasProbabilities: boolean;
    onchange: (changes: Partial<SamplesDisplay>) => void;
  }
  const { display, hasProbabilities, onchange }: Props = $props();

  const orders = $derived(
    (Object.keys(orderNames) as RowOrder[]).filter((order) => hasProbabilities || !isByProbability(order)),
  );
</script>

<label class="order">
  Sort
  <select
    class="box small"
    bind:value={() => (orders.includes(display.order) ? display.order : "given"), (order) => onchange({ order })}
  >
    {#each orders as order (order)}
      <option value={order}>{order === "given" && display.grouped ? "commonest first" : orderNames[order]}</option>
    {/each}
  </select>
</label>
<label>
  <input type="checkbox" bind:checked={() => display.grouped, (grouped) => onchange({ grouped })} />Group identical
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  .order {
    gap: 8px;
  }
  select.box {
    height: 28px;
    color: var(--ink);
  }
</style>
