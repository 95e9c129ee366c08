<!-- @component List matches by branch rank, as in Table 1 of "Revealing the Unwritten". -->
<script lang="ts">
  import type { PooledCoverage, TreeCondition } from "../../api/types";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { counted } from "../../parts/layout/numbers";
  import { conditionColour } from "../../parts/view/conditions";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import { coverageTables } from "./coverage-tables";

  const { conditions, pools }: { conditions: (TreeCondition | null)[]; pools: PooledCoverage[] } = $props();
</script>

<section aria-label="Coverage">
  <div class="tables">
    {#each coverageTables(conditions, pools) as { title, columns }, index (index)}
      <table>
        <caption><div dir="auto" {title}><Glyphs glyphs={proseGlyphs(title.slice(0, 300))} /></div></caption>
        <thead>
          <tr>
            <th rowspan="2" scope="col">rank</th>
            {#each columns as { length, condition }, column (column)}
              <th colspan="3" scope="colgroup" class="length">
                {#if condition !== null}<span class="dot" style:background={conditionColour(condition)}></span>{/if}
                {counted(length, "token")}
              </th>
            {/each}
          </tr>
          <tr>
            {#each columns.keys() as column (column)}
              <th scope="col" class="first">count</th><th scope="col">distinct</th><th scope="col"><i>p</i></th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each { length: Math.max(...columns.map(({ rows }) => rows.length)) }, rank (rank)}
            <tr>
              <th scope="row">{rank}</th>
              {#each columns as { rows }, column (column)}
                {@const row = rows[rank]}
                {@const muted = !row?.count}
                <td class={["first", { muted }]}>{row?.count ?? 0}</td>
                <td class={{ muted }}>{row?.distinct ?? 0}</td>
                <td class={{ muted }}>{row?.mean_normalized_probability?.toFixed(3) ?? "–"}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/each}
  </div>
  <p class="help">
    <b>Rank</b> is 0 on the longest branch, and higher for each lesser choice at a fork. <b>Count</b> is the matches on
    branches of that rank, and <b>distinct</b> the different entries among them, since loops inflate counts.
    <b><i>p</i></b> is their mean normalised probability: the path’s probability to the power 1/depth. A rank with no match
    has none (–).
  </p>
</section>

<style>
  section {
    padding-bottom: 16px;
    border-bottom: 1px solid var(--rule);
  }
  .tables {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 16px 32px;
  }
  table {
    border-block: 1px solid var(--border);
    border-collapse: collapse;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }
  caption div {
    /* As wide as the table, and never what makes it wider. */
    contain: inline-size;
    padding-bottom: 4px;
    overflow: hidden;
    font-weight: 600;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  :global(.on-paper) caption div {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  thead {
    border-bottom: 1px solid var(--rule);
    color: var(--muted);
    font-size: 12px;
  }
  th,
  td {
    padding: 2px 0 2px 8px;
    font-weight: 400;
    text-align: right;
    vertical-align: bottom;
  }
  th:is([rowspan], [scope="row"]) {
    padding-left: 0;
    text-align: left;
  }
  .first,
  .length {
    padding-left: 18px;
  }
  .length {
    color: var(--ink);
    text-align: center;
  }
  .dot {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 2px;
    border-radius: 50%;
  }
  p {
    max-width: 900px;
    margin-top: 10px;
  }
  b {
    font-weight: 600;
  }
</style>
