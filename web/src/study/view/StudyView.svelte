<!-- @component The Summary of a study: its finding, its picture or its tables, and the items behind the chosen mark. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { AnswersDocument, GraphDocument, Member, SampleDocument, ScoreDocument, Study } from "../../api/types";
  import Choice from "../../parts/view/Choice.svelte";
  import { createMeasure } from "../../parts/view/measure-text";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import { describeServers } from "../../parts/view/server-notes";
  import { shownStudy, type StudyDisplay } from "../display";
  import type { Quote } from "../excerpt";
  import { designOf } from "../layout/design";
  import { layOutFigure, suitedPicture } from "../layout/figure";
  import { keyOf, markInRegion, markOf, regionOf } from "../layout/marks";
  import { shortened } from "../layout/rows";
  import { tablesOf } from "../layout/tables";
  import Label from "./Label.svelte";
  import StudyFigure from "./StudyFigure.svelte";
  import StudyInspector from "./StudyInspector.svelte";
  import StudyTables from "./StudyTables.svelte";

  interface Props {
    document: ScoreDocument | AnswersDocument | SampleDocument | GraphDocument;
    /** The document's own study. */
    first: Study;
    display: StudyDisplay;
    onchange: (change: Partial<StudyDisplay>) => void;
    quote: Quote;
    /** Shows an item in the kind's own view. */
    onopen: (item: number, member: Member | undefined) => void;
    tabs: Snippet;
  }
  const { document, first, display, onchange, quote, onopen, tabs }: Props = $props();

  /** The same on every screen, so that the figures of a paper match. */
  const paper = { width: 900, height: 560 };
  const [narrowest, widest] = [560, 1200];
  const measure = createMeasure();

  let paneWidth = $state(0);
  let findingHeight = $state(0);
  let paneHeight = $state(0);

  const studies = $derived([first, ...(document.other_studies ?? [])]);
  const study = $derived(shownStudy(document, first, display));
  const servers = $derived(describeServers(document.conditions));
  const design = $derived(designOf(study));
  const { mark: key, picture: wanted } = $derived(display);
  const mark = $derived(markOf(design, key));
  const chosen = $derived(keyOf(mark.kind, mark.index));
  const region = $derived(regionOf(design, mark));
  const pictures = $derived([
    ["means", "Means"],
    ...(study.items.length > 1 ? [["items", "Items"]] : []),
    ["table", "Table"],
  ] as [Exclude<StudyDisplay["picture"], "">, string][]);
  const shown = $derived(pictures.find(([name]) => name === wanted)?.[0] ?? suitedPicture(study));

  const figureAt = (size: typeof paper) =>
    shown === "table" ? null : layOutFigure(design, { picture: shown, region, measure, ...size });
  const width = $derived(Math.max(narrowest, Math.min(widest, paneWidth)));
  // Rounded down, since the footer, and so the pane's height, depends on the figure.
  const height = $derived(20 * Math.floor((paneHeight - findingHeight - 12) / 20));
  const figure = $derived(figureAt({ width, height }));
  const captionOf = (drawn: typeof figure) => [study.method, ...(drawn?.leftOut ?? []), servers].join(" ").trim();
  const choose = (mark: string) => onchange({ mark });
</script>

{#snippet finding()}
  <h2><Label text={study.finding} /></h2>
  {#if study.notes.length}
    <ul class="notes" aria-label="Notes">
      {#each study.notes as note, index (index)}<li><Label text={note} /></li>{/each}
    </ul>
  {/if}
{/snippet}

{#snippet drawing(drawn: typeof figure, chosen: string)}
  {#if drawn}
    <StudyFigure
      {study}
      figure={drawn}
      {region}
      {chosen}
      onchoose={choose}
      onregion={(region) => choose(markInRegion(design, region, mark))}
    />
  {:else}
    <StudyTables tables={tablesOf(design)} {chosen} onchoose={choose} />
  {/if}
{/snippet}

<PaperFigure width={paper.width} leftOut={captionOf(figureAt(paper))}>
  {@render finding()}
  {@render drawing(figureAt(paper), "")}
</PaperFigure>

<ViewFrame>
  {#snippet controls()}
    <div class="wrapping-row">
      {@render tabs()}
      <Choice label="Picture" options={pictures} bind:value={() => shown, (picture) => onchange({ picture })} />
      {#if studies.length > 4}
        <select
          class="box small"
          aria-label="Measure"
          bind:value={() => study.title, (measure) => onchange({ measure })}
        >
          {#each studies as { title }, index (index)}<option value={title}>{shortened(title, 60)}</option>{/each}
        </select>
      {:else if studies.length > 1}
        <Choice
          label="Measure"
          options={studies.map(({ title }) => [title, title])}
          bind:value={() => study.title, (measure) => onchange({ measure })}
        />
      {/if}
    </div>
  {/snippet}

  {#snippet picture()}
    <div class="pane" data-picture bind:clientHeight={paneHeight}>
      <div bind:clientWidth={paneWidth}>
        <div style:width="{width}px">
          <div bind:clientHeight={findingHeight}>{@render finding()}</div>
          {#if paneWidth}{@render drawing(figure, chosen)}{/if}
        </div>
      </div>
    </div>
  {/snippet}

  {#snippet inspector()}
    {#key [design, chosen]}<StudyInspector {design} {mark} {quote} {onopen} />{/key}
  {/snippet}

  {#snippet footer()}{captionOf(figure)}{/snippet}
</ViewFrame>

<style>
  .pane {
    grid-area: picture;
    padding: 12px var(--gutter) 8px;
    overflow: auto;
    scrollbar-gutter: stable;
  }
  h2 {
    font-size: 16px;
    font-weight: 500;
    line-height: 22px;
  }
  .notes {
    margin-top: 6px;
    padding: 5px 10px;
    border-radius: 6px;
    background: var(--warning);
    font-size: 13px;
  }
</style>
