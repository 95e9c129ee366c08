<script lang="ts">
  import { counted } from "../../../parts/layout/numbers";
  import type { TableDisplay } from "./display";

  interface Props {
    columns: string[];
    display: TableDisplay;
    onchange: (change: Partial<TableDisplay>) => void;
  }
  const { columns, display, onchange }: Props = $props();
</script>

{#if display.ticked.length}
  <span>Plotting {counted(display.ticked.length, "ticked row")}</span>
  <button class="pill" onclick={() => onchange({ ticked: [] })}>Untick all</button>
{:else if columns.length}
  <label>
    With the rows of the same
    <select class="box small" bind:value={() => display.itemColumn, (itemColumn) => onchange({ itemColumn })}>
      {#each columns as column (column)}<option>{column}</option>{/each}
      <option value="">(this row alone)</option>
    </select>
  </label>
{:else}
  <span>Tick rows to plot them together</span>
{/if}
<label class="tick" title="Count also the chance that each word ends where it does">
  <input type="checkbox" bind:checked={() => display.corrected, (corrected) => onchange({ corrected })} />
  Boundary-corrected
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .tick {
    gap: 3px;
  }
  select,
  button {
    max-width: 180px;
    color: var(--ink);
  }
</style>
