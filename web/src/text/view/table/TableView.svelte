<!-- @component The scores of many texts: one row as coloured text or a few as a plot, over the list of all. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ScoreDocument } from "../../../api/types";
  import { scales } from "../../layout/measures";
  import { leftOutOfProof, proofExplanation } from "../../layout/proof/wording";
  import { figureText } from "../../layout/table/row-figures";
  import { mostPlottedRows, rowColouring, rowsAlike, type Row, type ScoredTable } from "../../layout/table/rows";
  import { mostPlottedWords } from "../../layout/table/word-plot";
  import { wordSeries } from "../../layout/table/word-series";
  import Choice from "../../../parts/view/Choice.svelte";
  import { choice, named, offerControls, place, toggle } from "../../../parts/view/controls";
  import { colourControls } from "../colour-controls";
  import ViewFrame from "../../../parts/view/ViewFrame.svelte";
  import EditorPane from "../EditorPane.svelte";
  import { leftOut } from "../left-out";
  import ProofControls from "../proof/ProofControls.svelte";
  import ProofInspector from "../proof/ProofInspector.svelte";
  import ProofPaper from "../proof/ProofPaper.svelte";
  import ReadingMenus from "../ReadingMenus.svelte";
  import { chosenConditions, colouringOf, readingsOf, recordedEditor } from "../recorded-text.svelte";
  import ScaleControls from "../ScaleControls.svelte";
  import TextInspector from "../TextInspector.svelte";
  import TextPaper from "../TextPaper.svelte";
  import type { TableDisplay } from "./display";
  import ModelFigures from "./ModelFigures.svelte";
  import { leftOutOfPlot } from "./plot-left-out";
  import PlotControls from "./PlotControls.svelte";
  import PlotPane from "./PlotPane.svelte";
  import RowBrowser from "./RowBrowser.svelte";
  import RowFacts from "./RowFacts.svelte";

  interface Props {
    request: ScoreDocument["request"];
    table: ScoredTable;
    display: TableDisplay;
    onchange: (change: Partial<TableDisplay>) => void;
    onedit?: (row: Row) => void;
    /** In a study, these take the place of the choice of picture. */
    tabs?: Snippet;
  }
  const { request, table, display, onchange, onedit, tabs }: Props = $props();

  const { index, reading, itemColumn, ticked, corrected } = $derived(display);
  const isPlot = $derived(display.picture === "plot");
  const isProof = $derived(display.picture === "proof");
  const row = $derived(table.rows[index]);
  const conditions = $derived(chosenConditions(row?.conditions ?? [], reading));
  const models = $derived(conditions.map((each) => table.models[row?.conditions.indexOf(each) ?? 0] ?? each.model.id));
  const colouring = $derived(colouringOf(conditions, display));
  const editor = recordedEditor(
    () => conditions,
    () => colouring,
    () => isProof,
  );

  const alike = $derived(ticked.length ? { plotted: ticked, count: 0 } : rowsAlike(table.rows, index, itemColumn));
  const plottedRows = $derived(alike.plotted.flatMap((place) => table.rows[place] ?? []));
  const coloursOf = $derived(rowColouring(table));
  const colours = $derived(coloursOf(alike.plotted));
  const series = $derived(plottedRows.map((row) => wordSeries(row, corrected)));
  const footerText = $derived.by(() => {
    if (isPlot) return leftOutOfPlot(plottedRows, series, alike.count, request);
    return isProof ? leftOutOfProof(editor.proof) : leftOut(editor.scores, colouring);
  });
  const wordLines = $derived(
    (row ? wordSeries(row, corrected) : [])
      .slice(0, mostPlottedWords)
      .map(({ text, inRegion, bits }) => ({ name: text.slice(0, 80), isBold: inRegion, values: bits.map(figureText) })),
  );

  function findRows(text: string) {
    const places = text.split(",").map((number) => Number(number) - 1);
    return places.length <= mostPlottedRows && places.every((each) => each in table.rows) ? places : null;
  }

  offerControls(() => ({
    ...(!isPlot && !isProof && colourControls(colouring, onchange)),
    reading:
      !isPlot && place(reading || null, readingsOf(row?.conditions ?? []).length, (reading) => onchange({ reading })),
    group:
      isPlot &&
      !ticked.length &&
      choice(["", ...table.labelColumns], itemColumn, (itemColumn) => onchange({ itemColumn }), null),
    corrected: isPlot && toggle(corrected, (corrected) => onchange({ corrected })),
    rows:
      isPlot &&
      named(
        ticked.length ? [ticked.map((each) => each + 1).join()] : [],
        `up to ${mostPlottedRows} rows, as in 1,2,5`,
        findRows,
        (ticked) => onchange({ ticked }),
      ),
    select: place(index || null, table.rows.length, (index) => onchange({ index })),
  }));
</script>

{#if isProof}
  <ProofPaper {editor} model={models[0]} maskedModel={request.masked_model} />
{:else if !isPlot}
  <TextPaper {editor} {colouring} {models} />
{/if}

<ViewFrame>
  {#snippet controls()}
    <div class="wrapping-row">
      {#if tabs}{@render tabs()}{:else}<Choice
          label="Picture"
          options={[
            ...(table.isProofread ? [["proof", "Corrections"] satisfies [TableDisplay["picture"], string]] : []),
            ["text", "Coloured text"],
            ["plot", "Word by word"],
          ]}
          bind:value={() => display.picture, (picture) => onchange({ picture })}
        />{/if}
      {#if isPlot}
        <PlotControls columns={table.labelColumns} {display} {onchange} />
      {:else if isProof}
        <ProofControls {editor} caution={request.caution} />
      {:else}
        <ReadingMenus text={row?.conditions ?? []} settings={display} {onchange} />
        <ScaleControls {colouring} {models} scores={editor.scores} {onchange} />
      {/if}
    </div>
  {/snippet}
  {#snippet picture()}
    <div class={["picture", { isPlot }]}>
      <div class="chosen">
        {#if isPlot}
          <PlotPane {table} rows={plottedRows} {colours} {series} {corrected} leftOut={footerText} />
        {:else}
          <p class="help explanation">{isProof ? proofExplanation : scales[colouring.scale].explanation}</p>
          <EditorPane {editor}>
            {#snippet whenEmpty()}<p class="muted">This row has no text.</p>{/snippet}
          </EditorPane>
        {/if}
      </div>
      <div class="all"><RowBrowser {table} plotted={alike.plotted} {colours} {display} {onchange} /></div>
    </div>
  {/snippet}
  {#snippet inspector()}
    {#if row}<RowFacts {table} {row} onedit={onedit && (() => onedit(row))} />{/if}
    {#if isPlot}
      <h2 class="section">{corrected ? "Boundary-corrected surprisal" : "Surprisal"} of its words, in bits</h2>
      <ModelFigures label="Words of the row" models={table.models} lines={wordLines} />
      <p class="help keys">{scales.surprisal.explanation}</p>
    {:else if isProof}
      <ProofInspector {editor} busy={false} />
    {:else}
      <TextInspector {editor} {colouring} {models} options={null} busy={false} onRequestOnly />
    {/if}
    <p class="help keys">
      In the list, ↑ and ↓ walk the rows{isPlot ? ", and Space ticks one for the plot" : ""}. Ctrl+F searches them.
    </p>
  {/snippet}
  {#snippet footer()}{footerText}{/snippet}
</ViewFrame>

<style>
  .picture {
    display: grid;
    grid-area: picture;
    /* Fixed shares, so that the list stands still while it is walked. */
    grid-template: clamp(150px, 30%, 300px) minmax(0, 1fr) / minmax(0, 1fr);
  }
  .isPlot {
    grid-template-rows: min(64%, 860px) minmax(0, 1fr);
  }
  .chosen,
  .all {
    /* Wider than this, the eye loses the row between a text and its numbers. */
    --margin: max(var(--gutter), (100cqw - 1500px) / 2);
    display: flex;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }
  .chosen :global(.text-pane) {
    --margin: inherit;
  }
  .all {
    border-top: 1px solid var(--rule);
  }
  .explanation {
    padding: 8px var(--margin) 0;
  }
  .keys {
    margin-top: 14px;
  }
</style>
