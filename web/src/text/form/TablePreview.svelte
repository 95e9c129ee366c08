<!-- @component The first rows as the program reads them, so that the columns can be checked before any model runs. -->
<script lang="ts">
  import type { TableOutline, TableRoles } from "../table-run";
  import { counted } from "../../parts/layout/numbers";

  const { outline, roles, isSettled }: { outline: TableOutline; roles: TableRoles; isSettled: boolean } = $props();

  const named = $derived({
    ...(roles.pairs ? { Good: [roles.column], Bad: roles.also } : { Text: [roles.column, ...roles.also] }),
    Context: [roles.context_column],
    Region: [roles.region_column],
    "Join by": roles.join_by,
  });
  const rolesOf = (column: string) =>
    Object.entries(named).flatMap(([role, columns]) => (columns.includes(column) ? role : []));
  const marked = $derived(outline.columns.map(rolesOf));
  const unshown = $derived(outline.row_count - outline.first_rows.length);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keys must be able to scroll it) -->
<section aria-label="First rows" tabindex="0">
  {#if isSettled}
    <h2>{roles.column ? "Check the columns, then run" : "Choose the column of texts, then run"}</h2>
    <p class="muted">
      Each text is scored after its context, which is only read. A region is the critical words, copied from the text,
      and gets a surprisal of its own.
    </p>
  {/if}
  <table>
    <thead>
      <tr>
        {#each outline.columns as column, index (column)}
          <th scope="col" class={{ used: marked[index]?.length }}>
            <span class="help">{marked[index]?.join(", ")}</span><bdi>{column}</bdi>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each outline.first_rows as cells, row (row)}
        <tr>
          {#each cells as cell, index (index)}<td class={{ used: marked[index]?.length }}><bdi>{cell}</bdi></td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if unshown}<p class="help">and {counted(unshown, "more row")}</p>{/if}
</section>

<style>
  section {
    padding: 24px max(var(--gutter), (100% - 1100px) / 2);
    overflow: auto;
    outline-offset: -2px;
  }
  h2 {
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  p {
    margin: 8px 0 16px;
  }
  table {
    border-collapse: collapse;
    font-size: 13px;
  }
  th,
  td {
    max-width: 520px;
    padding: 4px 12px;
    border-bottom: 1px solid var(--rule);
    color: var(--muted);
    overflow-wrap: break-word;
    text-align: left;
    vertical-align: top;
  }
  th {
    font-weight: 600;
    vertical-align: bottom;
  }
  .used {
    background: var(--panel);
    color: var(--ink);
  }
</style>
