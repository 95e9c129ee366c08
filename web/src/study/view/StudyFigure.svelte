<script lang="ts">
  import type { Study } from "../../api/types";
  import ShapeIcon from "../../parts/view/ShapeIcon.svelte";
  import type { Figure } from "../layout/figure";
  import { axisTitle } from "../layout/figures";
  import { columnGap } from "../layout/item-rows";
  import { shortened } from "../layout/rows";
  import { scatterGap } from "../layout/scatter";
  import AxisRows from "./AxisRows.svelte";
  import Label from "./Label.svelte";
  import RegionLines from "./RegionLines.svelte";
  import ScatterPanel from "./ScatterPanel.svelte";
  import type { Tally } from "../layout/tally";
  import DifferingItems from "./DifferingItems.svelte";

  interface Props {
    study: Study;
    figure: Figure;
    region: number;
    /** Of the chosen difference. */
    tally: Tally | undefined;
    /** A mark's key. */
    chosen: string;
    onchoose: (mark: string) => void;
    onregion: (region: number) => void;
  }
  const { study, figure, region, tally, chosen, onchoose, onregion }: Props = $props();

  const { regions, cells, items, scatters, legend, differences, columns } = $derived(figure);
</script>

{#if scatters.length}
  <div class="heading"><h3 title={study.meaning}><Label text={axisTitle(study)} /></h3></div>
  <div class="abreast" style:gap="{scatterGap}px">
    {#each scatters as scatter (scatter.mark)}<ScatterPanel {scatter} {chosen} {onchoose} />{/each}
  </div>
{/if}

<div class="heading">
  <h3 title={study.meaning}><Label text={axisTitle(study) + (items ? `, item by item${items.place}` : "")} /></h3>
  {#if legend.length}
    <ul aria-label="Legend">
      {#each legend as { index, label } (index)}<li><ShapeIcon {index} /> <Label text={shortened(label)} /></li>{/each}
    </ul>
  {/if}
</div>
{#if regions}
  <RegionLines plot={regions} {region} {chosen} {onchoose} {onregion} />
{:else if cells}
  <AxisRows rows={cells} {columns} lineHeight={study.cells.length > 6 ? 18 : 22} {chosen} {onchoose} />
{:else if items}
  <div class="abreast" style:gap="{columnGap}px">
    {#each items.parts as rows, part (part)}
      <AxisRows {rows} columns={items.columns} lineHeight={17} hasLeaders {chosen} {onchoose} />
    {/each}
  </div>
{/if}

{#if differences.groups.length}
  <div class="heading"><h3><Label text={differences.title} /></h3></div>
  <AxisRows rows={differences} {columns} lineHeight={differences.lineHeight} {chosen} {onchoose} />
{/if}

{#if tally}
  <div class="heading"><h3><Label text={tally.title} /></h3></div>
  <DifferingItems {tally} width={columns.label + columns.plot + columns.figure} />
{/if}

<style>
  .heading,
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 18px;
    font-size: 13px;
  }
  .heading {
    justify-content: space-between;
    margin: 14px 0 6px;
  }
  h3 {
    font-size: 14px;
    font-weight: 600;
  }
  .abreast {
    display: flex;
    flex-wrap: wrap;
  }
</style>
