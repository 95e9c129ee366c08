<script lang="ts">
  import { tick } from "svelte";
  import type { Annotations, TreeRun } from "../run";
  import { detailLevels, legibleDetail } from "../layout/detail";
  import { findNode, followPath, nameOfNode, tokenPath } from "../layout/token-paths";
  import { rowHeights, treeGap, treeGrid } from "../layout/tree-grid";
  import { minimumWidth } from "../layout/tree-layout";
  import { zoomToFit } from "../../parts/layout/navigation";
  import { createMeasure } from "../../parts/view/measure-text";
  import { backlog } from "../../parts/view/backlog.svelte";
  import { choice, detailStep, named, offerControls, toggle } from "../../parts/view/controls";
  import { figureStage } from "../../parts/view/figure-stage.svelte";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import { sharePictureSettings } from "../../parts/view/picture-settings.svelte";
  import PromptInspector from "../../parts/view/PromptInspector.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import ZoomControls from "../../parts/view/ZoomControls.svelte";
  import BeamList from "./BeamList.svelte";
  import CoverageTables from "./CoverageTables.svelte";
  import DetailSlider from "./DetailSlider.svelte";
  import type { Display } from "./display";
  import DisplayControls from "./DisplayControls.svelte";
  import { Explorer, type Editor } from "./explorer.svelte";
  import { bandsHeight, Figures, nodeElementId, type Figure, type Selection } from "./figures";
  import KeywordLegend from "./KeywordLegend.svelte";
  import { describeLeftOut } from "./left-out";
  import { marksOf } from "./marks";
  import MatchList from "./MatchList.svelte";
  import NodeInspector from "./NodeInspector.svelte";
  import RootInspector from "./RootInspector.svelte";
  import { Subjects } from "./subjects";
  import TreeFigure from "./TreeFigure.svelte";
  import TreeLegend from "./TreeLegend.svelte";

  interface Props {
    run: TreeRun;
    annotations: Annotations;
    display: Display;
    ondisplay: (changes: Partial<Display>) => void;
    /** Null if the trees cannot be changed. */
    editor: Editor | null;
    growing: boolean;
    showsPrompts: boolean;
  }
  let { run, annotations, display, ondisplay, editor, growing, showsPrompts = $bindable() }: Props = $props();

  const margin = 20;
  const promptLine = 32;
  const cache = new Figures(createMeasure());
  const knownSubjects = new Subjects();
  const explorer = new Explorer(
    () =>
      editor && {
        ...editor,
        edit(edit) {
          // Branches that the user did not touch must not come or go.
          if (!collapsed) chosenDetail = shortest;
          editor?.edit(edit);
        },
      },
  );

  let pane = $state<HTMLElement>();
  let sheet = $state<HTMLElement>();
  let paneWidth = $state(0);
  const start = sharePictureSettings((): { zoom: number; detail?: string; place: Explorer["place"] } => ({
    zoom,
    detail: chosenDetail?.toString(),
    place: explorer.place,
  }));
  explorer.place = start.place ?? null;
  let zoom = $state(start.zoom ?? 1);
  let chosenDetail = $state(start.detail ? Number(start.detail) : null);

  const conditions = $derived(run.conditions);
  const abreast = $derived(display.sideBySide ? conditions.length : 1);
  const onlyMatches = $derived(display.show === "matches" && !!run.document?.matched_entries);
  const gridAt = (zoom: number) => treeGrid((figureStage.room ?? paneWidth - 2 * margin) / zoom, abreast, onlyMatches);
  const widthAt = (zoom: number) => gridAt(zoom).width;
  const columns = $derived(gridAt(zoom).columns);
  const matchedEntries = $derived(run.document?.matched_entries);
  const subjects = $derived(knownSubjects.of(conditions, run.chatText, display));
  const marks = $derived(subjects.map((subject) => marksOf(subject, annotations)));
  const collapsed = $derived(subjects.some((subject) => subject.show !== "all"));
  const levels = $derived(collapsed ? [Infinity] : detailLevels(subjects));

  const selectedSubject = $derived(subjects.find((subject) => subject.index === explorer.place?.condition));
  const selectedToken = $derived(
    selectedSubject && followPath(selectedSubject.source.tree, explorer.place?.path ?? []),
  );
  /** The drawn node that holds the selected token. A collapsed tree may have none. */
  const selection = $derived.by((): Selection | null => {
    const node = selectedSubject?.drawn.get(selectedToken ?? 0);
    return selectedSubject && node !== undefined ? { condition: selectedSubject.index, node } : null;
  });

  // While trees grow, detail only falls: branches that came and went would make the picture flicker.
  let finestWhileGrowing = 1;
  const automaticDetail = $derived.by(() => {
    const candidates = growing ? levels.filter((level) => level >= finestWhileGrowing) : levels;
    const layOut = (shortest: number) => cache.layOut(subjects, { width: widthAt(1), shortest });
    const detail = legibleDetail(candidates, (shortest) => layOut(shortest).flatMap((figure) => figure.bands));
    if (paneWidth && growing && detail !== candidates.at(-1)) finestWhileGrowing = detail;
    return detail;
  });
  const shortest = $derived(chosenDetail ?? automaticDetail);
  const figures = $derived(paneWidth ? cache.layOut(subjects, { width: widthAt(zoom), shortest, selection }) : []);

  const leftOut = $derived(
    describeLeftOut(figures, {
      conditionCount: conditions.length,
      growing,
      unit: display.nodes === "words" ? "word" : "token",
    }),
  );

  offerControls(() => ({
    layout: choice(["stacked", "side-by-side"], display.sideBySide ? "side-by-side" : "stacked", (layout) =>
      ondisplay({ sideBySide: layout !== "stacked" }),
    ),
    nodes: choice<Display["nodes"]>(["tokens", "words"], display.nodes, (nodes) => ondisplay({ nodes })),
    show:
      matchedEntries &&
      choice<Display["show"]>(["all", "branches", "matches"], display.show, (show) => ondisplay({ show })),
    coverage: matchedEntries && toggle(display.coverage, (coverage) => ondisplay({ coverage })),
    select: named(
      selectedSubject && selectedToken ? [nameOfNode(conditions, selectedSubject.index, selectedToken)] : [],
      "the text that leads to a token, or its end; put 2: before it for the second tree",
      (text) => findNode(conditions, text),
      select,
    ),
    detail: detailStep(
      levels.findLastIndex((level) => level >= shortest),
      levels.length,
      (step) => (chosenDetail = levels[step] ?? 1),
    ),
  }));

  /** Returns whether there was one. */
  export function clearSelection(): boolean {
    const hadOne = explorer.place !== null;
    explorer.place = null;
    return hadOne;
  }

  export function scrollToCondition(index: number) {
    sheet?.querySelector(`[data-condition="${index}"]`)?.scrollIntoView({ block: "start" });
  }

  /** `next` names a token, whatever is drawn. */
  async function select(next: Selection | null) {
    const tree = next && conditions[next.condition];
    explorer.place = tree ? { condition: next.condition, path: tokenPath(tree, next.node) } : null;
    await tick();
    // A band that waits to be redrawn may still have the node, but not selected.
    if (selection)
      sheet?.querySelector(`#${nodeElementId(selection)}[aria-selected=true]`)?.scrollIntoView({ block: "nearest" });
  }

  /** The inspector is about to replace the button that was pressed, so the tree takes the focus. */
  function selectFromInspector(next: Selection) {
    sheet
      ?.querySelector<HTMLElement>(`[data-condition="${next.condition}"] [tabindex]`)
      ?.focus({ preventScroll: true });
    void select(next);
  }

  function goToKeyword(keyword: number) {
    for (const [condition, tree] of annotations.keywords?.conditions.entries() ?? []) {
      const use = tree.keywords?.find((use) => use.keyword === keyword);
      if (use) return selectFromInspector({ condition, node: use.node });
    }
  }

  function fit() {
    if (!pane || !sheet) return;
    const rowsOf = (all: Figure[], columns: number) =>
      rowHeights(
        all.map(({ bands }) => bandsHeight(bands)),
        columns,
      );
    const sum = (heights: number[]) => heights.reduce((total, height) => total + height, 0);
    const rows = rowsOf(figures, columns);
    const captionsAndGaps = sheet.getBoundingClientRect().height / zoom - sum(rows);
    zoom = zoomToFit(pane.clientHeight - 2 * margin, (candidate) => {
      if (candidate * minimumWidth > paneWidth - 2 * margin) return Infinity;
      const trial = cache.layOut(subjects, { width: widthAt(candidate), shortest, selection });
      const trialRows = rowsOf(trial, gridAt(candidate).columns);
      // Prompts that no longer fit beside their trees take a line each above them.
      const movedPrompts = figures[0]?.indent && !trial[0]?.indent ? promptLine * trialRows.length : 0;
      const addedRows = (trialRows.length - rows.length) * (treeGap + (figures[0]?.indent ? 0 : promptLine));
      return captionsAndGaps + movedPrompts + addedRows + sum(trialRows);
    });
  }
</script>

{#snippet legend()}
  <TreeLegend
    {subjects}
    {marks}
    compared={conditions.length > 1}
    sentiment={annotations.sentiment?.sentiment ?? null}
  />
{/snippet}

{#snippet trees()}
  {#if display.coverage && matchedEntries}<div class="across">
      <CoverageTables {conditions} pools={run.document?.pools ?? []} />
    </div>{/if}
  {#each figures as figure, place (figure.subject.index)}
    {@const { index: condition, covers } = figure.subject}
    <TreeFigure
      {figure}
      marks={marks[place] ?? marksOf(figure.subject, annotations)}
      measure={cache.measure}
      others={subjects}
      holdHeight={growing}
      selected={selection?.condition === condition ? selection.node : null}
      onselect={(node) => select(node === null ? null : { condition, node: covers[node]?.at(-1)?.id ?? 0 })}
    />
  {/each}
{/snippet}

{#snippet wholeLegend()}
  {@render legend()}
  {#if annotations.keywords?.keyword_map}
    <div class="keywords">
      <KeywordLegend map={annotations.keywords.keyword_map} measure={cache.measure} onchoose={goToKeyword} />
    </div>
  {/if}
{/snippet}

<PaperFigure followsWindow width={columns * (widthAt(zoom) + treeGap) - treeGap} {leftOut} legend={wholeLegend}
  ><div class="sheet" style:gap="{treeGap}px" style:--columns={columns}>{@render trees()}</div></PaperFigure
>

<ViewFrame>
  {#snippet controls()}
    <div class="wrapping-row">
      <DetailSlider {levels} {shortest} onchange={(level) => (chosenDetail = level)} />
      <DisplayControls {display} compared={conditions.length > 1} hasLists={!!matchedEntries} onchange={ondisplay} />
    </div>
    <ZoomControls bind:zoom onfit={fit} />
  {/snippet}

  {#snippet picture()}
    <div class="picture">
      <div
        class="pane"
        data-picture
        aria-busy={backlog.busy}
        bind:this={pane}
        bind:clientWidth={paneWidth}
        style:padding="{margin}px"
      >
        <div class="sheet" bind:this={sheet} style:zoom style:gap="{treeGap}px" style:--columns={columns}>
          {@render trees()}
        </div>
      </div>
      <div class="legend">{@render legend()}</div>
    </div>
  {/snippet}

  {#snippet inspector()}
    {#if selectedSubject && selectedToken}
      <NodeInspector
        subject={selectedSubject}
        id={selectedToken}
        {explorer}
        sentiments={annotations.sentiment?.conditions[selectedSubject.index]?.sentiments ?? []}
        compared={conditions.length > 1}
        onselect={(node) => selectFromInspector({ condition: selectedSubject.index, node })}
        onclose={clearSelection}
      />
    {:else if selectedSubject}
      <RootInspector subject={selectedSubject} {explorer} onclose={clearSelection} />
    {:else if showsPrompts}
      <PromptInspector {conditions} onclose={() => (showsPrompts = false)} />
    {:else}
      {#if annotations.keywords?.keyword_map}
        <KeywordLegend map={annotations.keywords.keyword_map} measure={cache.measure} onchoose={goToKeyword} />
      {/if}
      {#if matchedEntries}<MatchList entries={matchedEntries} {subjects} onselect={selectFromInspector} />{/if}
      <BeamList {subjects} {growing} editable={explorer.editable} onselect={selectFromInspector} />
    {/if}
  {/snippet}

  {#snippet footer()}
    {#if abreast > 1 && columns === 1}<b>Zoom out or widen the window to fit trees side by side.</b>{/if}
    {leftOut}
  {/snippet}
</ViewFrame>

<style>
  .picture {
    display: grid;
    grid-area: picture;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  .pane {
    overflow: auto;
    /* A scroll bar that came and went would rewrap the trees. */
    scrollbar-gutter: stable;
    scroll-padding: 20px;
  }
  .legend {
    padding: 5px var(--gutter);
    border-top: 1px solid var(--rule);
  }
  .keywords {
    width: 520px;
    color: var(--ink);
  }
  .keywords :global(h2) {
    font-size: inherit;
    font-weight: 600;
  }
  .sheet {
    display: grid;
    grid-template-columns: repeat(var(--columns), 1fr);
  }
  .across {
    grid-column: 1 / -1;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
</style>
