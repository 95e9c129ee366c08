<script lang="ts">
  import type { Table } from "../layout/tables";
  import Label from "./Label.svelte";
  import { walkMarks } from "./walk-marks";

  const { tables, chosen, onchoose }: { tables: Table[]; chosen: string; onchoose: (mark: string) => void } = $props();
</script>

{#each tables as { title, heads, rows } (title)}
  {@const tabStop = rows.find(({ mark }) => mark === chosen) ?? rows[0]}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are those of its buttons) -->
  <table aria-label={title} onkeydown={walkMarks}>
    <thead>
      <tr>
        <th scope="col" class="title"><span data-label>{title}</span></th>
        {#each heads as head (head)}<th scope="col"><span data-label>{head}</span></th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.mark)}
        <tr class={{ isOverall: row.isOverall, isChosen: row.mark === chosen }} onclick={() => onchoose(row.mark)}>
          <th scope="row">
            <button aria-pressed={row.mark === chosen} tabindex={row === tabStop ? 0 : -1}
              ><Label text={row.label} /></button
            >
          </th>
          {#each row.values as value, column (column)}<td><span data-label="number">{value}</span></td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/each}

<style>
  table {
    width: 100%;
    margin-top: 16px;
    border-spacing: 0;
    font-size: 13px;
  }
  th,
  td {
    padding: 3px 0 3px 20px;
    border-bottom: 1px solid var(--rule);
    font-variant-numeric: tabular-nums;
    font-weight: inherit;
    text-align: right;
    white-space: nowrap;
  }
  th:first-child {
    width: 100%;
    padding-left: 0;
    font-variant-numeric: normal;
    text-align: left;
    white-space: normal;
  }
  thead th {
    border-bottom: 1px solid var(--line);
    color: var(--muted);
  }
  thead .title {
    color: var(--ink);
    font-size: 14px;
    font-weight: 600;
  }
  tbody tr {
    cursor: pointer;
  }
  tbody tr:hover {
    background: var(--panel);
  }
  tbody tr.isChosen {
    background: var(--tint);
  }
  .isOverall {
    font-weight: 600;
  }
</style>
