<!-- @component The Summary of a study: its finding, its picture or its tables, and the items behind the chosen mark. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { AnswersDocument, GraphDocument, Member, SampleDocument, ScoreDocument, Study } from "../../api/types";
  import Choice from "../../parts/view/Choice.svelte";
  import { createMeasure } from "../../parts/view/measure-text";
  import { choice, offerControls } from "../../parts/view/controls";
  import { figureStage } from "../../parts/view/figure-stage.svelte";
  import { markControl } from "../controls";
  import { shortModelName } from "../../parts/view/conditions";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import { describeServers } from "../../parts/view/server-notes";
  import { shownStudy, type StudyDisplay } from "../display";
  import type { Quote } from "../excerpt";
  import { designOf } from "../layout/design";
  import { suitedPicture } from "../layout/figure";
  import { keyOf, markInRegion, markOf, regionOf } from "../layout/marks";
  import { shortened } from "../layout/rows";
  import { fitTogether, layOutSection, type Section } from "../layout/section";
  import StudyFinding from "./StudyFinding.svelte";
  import StudyFigure from "./StudyFigure.svelte";
  import StudyInspector from "./StudyInspector.svelte";
  import StudyTables from "./StudyTables.svelte";
  import { tallyOf } from "../layout/tally";
  import { isEscapeForView, whileShown } from "../../parts/view/shown";

  interface Props {
    document: ScoreDocument | AnswersDocument | SampleDocument | GraphDocument;
    /** The document's own study. */
    first: Study;
    display: StudyDisplay;
    onchange: (change: Partial<StudyDisplay>) => void;
    quote: Quote;
    /** Shows an item in the kind's own view. The members are those of its first value in the list. */
    onopen: (item: number, members: Member[]) => void;
    tabs: Snippet;
  }
  const { document, first, display, onchange, quote, onopen, tabs }: Props = $props();

  /** The same on every screen, so that the figures of a paper match. */
  const paper = $derived({
    width: figureStage.room ?? 900,
    height: Math.min(560, 280 + 0.32 * (figureStage.room ?? 900)),
  });
  const [narrowest, widest] = [320, 1200];
  const measure = createMeasure();

  let paneWidth = $state(0);
  let findingHeight = $state(0);
  let paneHeight = $state(0);

  const studies = $derived([first, ...(document.other_studies ?? [])]);
  const study = $derived(shownStudy(document, first, display));
  const servers = $derived(describeServers(document.conditions));
  const designs = $derived(studies.map(designOf));
  const design = $derived(designs.find((each) => each.study === study) ?? designOf(study));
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

  const isTogether = $derived(shown !== "items" && fitTogether(studies));
  const drawnDesigns = $derived(isTogether ? designs : [design]);

  const sectionsAt = (size: typeof paper) =>
    drawnDesigns.map((each) => layOutSection(each, { picture: shown, region, measure, ...size }));
  const width = $derived(Math.max(narrowest, Math.min(widest, paneWidth)));
  // Rounded down, since the footer, and so the pane's height, depends on the figure.
  const height = $derived(20 * Math.floor((paneHeight - findingHeight - 12) / 20));
  const sections = $derived(sectionsAt({ width, height }));

  function captionOf(drawn: Section[]): string {
    const isShared = drawn.every(({ design }) => design.study.method === study.method);
    const methods = drawn.map(({ design: { study } }) => (isShared ? study.method : `${study.title}: ${study.method}`));
    return [...new Set([...methods, ...drawn.flatMap(({ leftOut }) => leftOut), servers])].join(" ").trim();
  }

  /** What the page shows around the picture, and a figure must say itself. */
  const remarks = $derived.by(() => {
    const [model, ...others] = new Set(document.conditions.map(({ model }) => shortModelName(model?.id ?? "")));
    const cut = document.warnings.filter((_, index) => document.warning_codes?.[index] === "cut_replies");
    return [
      ...(model && !others.length ? [`The model is ${model}.`] : []),
      ...cut.map((text) => text.replace(/;.*/s, ".")),
    ];
  });

  offerControls(() => ({
    measure:
      studies.length > 1 &&
      choice(
        studies.map(({ title }) => title),
        study.title,
        (measure) => onchange({ measure }),
      ),
    select: markControl(design, mark, key !== "", (mark) => onchange({ mark })),
  }));

  const onkeydown = whileShown((event: KeyboardEvent) => isEscapeForView(event) && key && onchange({ mark: "" }));
</script>

<svelte:window {onkeydown} />

{#snippet drawing(drawn: Section[], isOnPaper: boolean)}
  {#each drawn as { design: own, figure, tables }, index (index)}
    {@const ownChosen = own === design && !isOnPaper ? chosen : ""}
    {@const choose = (mark: string) => onchange({ mark, measure: own.study.title })}
    <div class="section">
      <div bind:clientHeight={null, (height) => index === 0 && !isOnPaper && (findingHeight = height ?? 0)}>
        <StudyFinding study={own.study} said={drawn.slice(0, index).flatMap(({ design }) => design.study.notes)} />
      </div>
      {#if figure}
        <StudyFigure
          study={own.study}
          {figure}
          {region}
          tally={drawn.length === 1 && shown === "means" ? tallyOf(own, mark) : undefined}
          chosen={ownChosen}
          onchoose={choose}
          onregion={(region) => choose(markInRegion(own, region, mark))}
        />
      {:else}
        <StudyTables {tables} chosen={ownChosen} onchoose={choose} />
      {/if}
    </div>
  {/each}
{/snippet}

<PaperFigure width={paper.width} leftOut={[captionOf(sectionsAt(paper)), ...remarks].join(" ")}
  >{@render drawing(sectionsAt(paper), true)}</PaperFigure
>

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
      {:else if studies.length > 1 && !isTogether}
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
          {#if paneWidth}{@render drawing(sections, false)}{/if}
        </div>
      </div>
    </div>
  {/snippet}

  {#snippet inspector()}
    {#key [design, chosen]}<StudyInspector {design} {mark} {quote} {onopen} />{/key}
  {/snippet}

  {#snippet footer()}{captionOf(sections)}{/snippet}
</ViewFrame>

<style>
  .pane {
    grid-area: picture;
    padding: 12px var(--gutter) 8px;
    overflow: auto;
    scrollbar-gutter: stable;
  }
  .section + .section {
    margin-top: 10px;
    padding-top: 12px;
    border-top: 1px solid var(--rule);
  }
</style>
