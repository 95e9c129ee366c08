<!-- @component Fits the plot of some rows to its pane, and to paper. -->
<script lang="ts">
  import { describeRows, type Row, type ScoredTable } from "../../layout/table/rows";
  import { layOutWordPlot, lineHeight, titleHeight } from "../../layout/table/word-plot";
  import type { PlottedWord } from "../../layout/table/word-series";
  import { createMeasure } from "../../../parts/view/measure-text";
  import { figureStage } from "../../../parts/view/figure-stage.svelte";
  import PaperFigure from "../../../parts/view/PaperFigure.svelte";
  import WordPlot from "./WordPlot.svelte";

  interface Props {
    table: ScoredTable;
    rows: Row[];
    colours: number[];
    series: PlottedWord[][];
    corrected: boolean;
    leftOut: string;
  }
  const { table, rows, colours, series, corrected, leftOut }: Props = $props();

  /** The same on every screen, so that the figures of a paper match. */
  const paper = $derived({ width: figureStage.room ?? 760, panelHeight: 130 });
  const [lowestPanel, highestPanel] = [70, 300];
  const legendAndMargins = 64;
  const measure = createMeasure();

  let width = $state(0);
  let height = $state(0);

  const { models } = $derived(table);
  const { shared: title, labels } = $derived(describeRows(rows, table.labelColumns));
  const quantity = $derived(corrected ? "Boundary-corrected surprisal in bits" : "Surprisal in bits");
  const panelHeight = $derived.by(() => {
    const fitting = (height - legendAndMargins - rows.length * lineHeight) / models.length - titleHeight;
    return Math.max(lowestPanel, Math.min(highestPanel, Math.floor(fitting)));
  });
</script>

{#snippet plot(size: typeof paper)}
  <WordPlot
    plot={layOutWordPlot(series, { ...size, modelCount: models.length, measure })}
    {models}
    {title}
    {labels}
    {colours}
    {quantity}
  />
{/snippet}

{#if series.some((words) => words.length)}
  <PaperFigure width={paper.width} {leftOut}>{@render plot(paper)}</PaperFigure>
{/if}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keys must be able to scroll it) -->
<div class="pane" data-picture role="group" aria-label="Plot" tabindex="0" bind:clientHeight={height}>
  <div bind:clientWidth={width}>
    {#if !series.some((words) => words.length)}
      <p class="muted">There are no words to plot.</p>
    {:else if width}
      {@render plot({ width, panelHeight })}
    {/if}
  </div>
</div>

<style>
  .pane {
    flex: 1;
    min-height: 0;
    padding: 12px var(--margin);
    overflow: auto;
    outline-offset: -2px;
    scrollbar-gutter: stable;
  }
</style>
