<script lang="ts">
  import { onDestroy, untrack, type Snippet } from "svelte";
  import { innerHeight } from "svelte/reactivity/window";
  import type { DetailLevel } from "../layout/detail-levels";
  import type { GraphPath, Mode, Passage, WordGraph } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import { createMeasure } from "../../parts/view/measure-text";
  import type { Drawing } from "../drawing";
  import { chosenColouring, colouringsOf, colourNames, recoloured } from "../layout/colouring";
  import { byImportance, passageRows, rowsThatFit } from "../layout/outline-rows";
  import { indexOutline, provideFindings } from "./findings";
  import { describeOutline } from "./outline/captions";
  import OutlinePicture from "./outline/OutlinePicture.svelte";
  import PassageGraph from "./outline/PassageGraph.svelte";
  import { keptPaths } from "../layout/path-set";
  import { nearestLevel, panelGap, type DiagramRequest } from "../layout/diagram";
  import { backlog } from "../../parts/view/backlog.svelte";
  import { amount, choice, detailStep, offerControls, toggle as onOrOff } from "../../parts/view/controls";
  import { figureStage } from "../../parts/view/figure-stage.svelte";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import { sharePictureSettings } from "../../parts/view/picture-settings.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import ZoomControls from "../../parts/view/ZoomControls.svelte";
  import { describeServers } from "../../parts/view/server-notes";
  import { layoutNames, layoutsOf, orderNames, shownLayout, type SamplesDisplay } from "./display";
  import { hasProbabilities } from "./inspector/output-rows";
  import { indexPathsThrough } from "./inspector/path-index";
  import { columnsOf, describeColumns, mostExportedRows } from "./list/columns";
  import ListControls from "./list/ListControls.svelte";
  import OutputColumns from "./list/OutputColumns.svelte";
  import { isUnfinished } from "./outcomes";
  import { describeDetail, describeLeftOut, sharedPrompt } from "./picture/captions";
  import Choice from "../../parts/view/Choice.svelte";
  import GraphPanel from "./picture/GraphPanel.svelte";
  import { LayoutClient } from "./picture/layout-client.svelte";
  import PromptTitle from "./picture/PromptTitle.svelte";
  import SamplesLegend from "./picture/SamplesLegend.svelte";
  import { nodeControl, outputControls, passageControl } from "./selection-controls";
  import type { SampleSelection } from "./selection.svelte";

  interface Props {
    graph: WordGraph;
    document: Drawing["document"];
    modes: Mode[] | undefined;
    graphOf: (passage: Passage, index: number) => Promise<WordGraph | string>;
    selection: SampleSelection;
    display: SamplesDisplay;
    ondisplay: (changes: Partial<SamplesDisplay>) => void;
    controls: Snippet;
    inspector: Snippet;
    notes?: string[];
    /** Those of a study. */
    tabs?: Snippet;
  }
  const {
    graph,
    document,
    modes,
    graphOf,
    selection,
    display,
    ondisplay,
    controls: graphControls,
    inspector,
    notes = [],
    tabs,
  }: Props = $props();

  const [sideMargin, topMargin, spareLine, legendHeight] = [20, 16, 16, 27];
  const client = new LayoutClient();
  onDestroy(() => client.close());

  let pane = $state<HTMLElement>();
  let paneWidth = $state(0);
  type Settings = Pick<DiagramRequest, "sideBySide" | "parent" | "zoom" | "detail"> & { passages: number | null };
  const start = sharePictureSettings((): Settings => ({ sideBySide, parent, zoom, detail, passages }));
  let passages = $state(start.passages ?? null);
  let sideBySide = $state(start.sideBySide ?? false);
  let parent = $state(start.parent ?? 1);
  let zoom = $state(start.zoom ?? 1);
  // JSON has turned an infinite share into null.
  let detail = $state.raw<DetailLevel | null>(
    start.detail ? { ...start.detail, share: start.detail.share ?? Infinity } : null,
  );

  type Chosen = Pick<SampleSelection, "nodes" | "figure" | "traced" | "passage">;
  const startChosen = sharePictureSettings((): { chosen: Chosen } => ({
    chosen: { nodes: selection.nodes, figure: selection.figure, traced: selection.traced, passage: selection.passage },
  })).chosen;
  untrack(() => Object.assign(selection, startChosen));

  const { conditions, outcomes, forks } = $derived(document);
  const layout = $derived(shownLayout(document, display));
  const layouts = $derived(layoutsOf(document).map((name) => [name, layoutNames[name]]));

  // Apart from the modes, so that their arrival does not redraw what is coloured otherwise.
  const plainColourings = $derived(colouringsOf(conditions, outcomes ?? [], []));
  const colourings = $derived([
    ...plainColourings,
    ...colouringsOf(conditions, [], modes ?? []).slice(1),
  ] as typeof plainColourings);
  const colouring = $derived(chosenColouring(colourings, display.colour));
  const { groups } = $derived(colouring);
  const groupName = $derived(colouring.by === "condition" ? "condition" : "colour");
  const coloured = $derived(colouring.by === "condition" ? graph : recoloured(graph, colouring.colourOf));
  const outlined = $derived(indexOutline(document.outline));
  provideFindings(() => ({ colouring, outlined }));

  const through = $derived(indexPathsThrough(graph, selection.nodes));
  /** Null unless the layout is the list. */
  const columns = $derived.by(() => {
    if (layout !== "list") return null;
    const { filter } = selection;
    return columnsOf(conditions, (place) => (!through || !!through(place)) && (!filter || filter(place)), display);
  });

  const diagram = $derived(client.drawn?.diagram);
  const unit = $derived((client.drawn?.graph ?? graph).split);
  const indicesWhere = (test: (path: GraphPath) => boolean) =>
    graph.paths.flatMap((path, index) => (test(path) ? [index] : []));
  const cutOff = $derived(
    indicesWhere(
      ({ condition, output }) =>
        conditions[condition]?.outputs[output]?.finish === "length" || isUnfinished(conditions[condition], output),
    ),
  );
  const kept = $derived.by(() => {
    const paths = new Set(keptPaths(graph, selection));
    return paths.size === graph.paths.length ? null : indicesWhere((path) => paths.has(path));
  });
  const traced = $derived.by(() => {
    const place = selection.traced;
    return indicesWhere((path) => path.condition === place?.condition && path.output === place.output)[0] ?? null;
  });

  // The legend and the footer grow with the picture, so following the pane's own height could go round for ever.
  const room = $derived.by(() => {
    if (!paneWidth || !innerHeight.current || !graph) return null;
    const height = untrack(() => (pane?.clientHeight ?? 0) - (columns ? legendHeight : 0)) - 2 * topMargin - spareLine;
    return { width: figureStage.room ?? paneWidth - 2 * sideMargin, height };
  });

  // Before the inspector is redrawn, so that the worker runs meanwhile.
  $effect.pre(() => {
    if (!room || layout === "list" || layout === "outline") return;
    const chosen = { kept, traced, cutOff, selected: [...selection.nodes] };
    const view = { layout, parent, zoom, detail, sideBySide: sideBySide && groups.length > 1 };
    client.layOut(coloured, { ...room, ...chosen, ...view });
  });

  const forkLabels = $derived(forks?.flatMap(({ is_passage, label }) => (is_passage ? label : [])) ?? []);
  /** Null unless the layout is the outline. */
  const outline = $derived.by(() => {
    const whole = document.outline;
    if (layout !== "outline" || !whole || !room) return null;
    const keeps = selection.filter ?? (() => true);
    const rows = passageRows(whole, colouring, keeps);
    const { order, fewest } = byImportance(rows, { forks: forkLabels, coversColours: colouring.by !== "condition" });
    const fitting = rowsThatFit(order, { ...room, height: room.height + topMargin + spareLine }, createMeasure());
    return { whole, rows, order, fewest, fitting, kept: whole.outputs.filter(keeps).length };
  });
  const passageCount = $derived(
    outline ? Math.min(outline.rows.length, Math.max(outline.fewest, passages ?? outline.fitting)) : 0,
  );
  const shownRows = $derived.by(() => {
    const shown = new Set(outline?.order.slice(0, passageCount));
    return outline?.rows.filter((row) => shown.has(row) || row.index === selection.passage) ?? [];
  });

  const sampleNote = $derived(
    document.outline && graph.sample_seed !== null
      ? ` The graph has ${counted(graph.paths.length, "output")}, chosen at random. For them all, turn the outline off.`
      : "",
  );
  const withNotes = (text: string) => [text, describeServers(conditions), ...notes].join(" ");
  const leftOut = $derived.by(() => {
    if (outline) return withNotes(describeOutline(outline.whole, shownRows, outline.kept));
    if (columns) return withNotes(describeColumns(columns));
    return withNotes(diagram ? describeLeftOut(diagram, unit, groupName) + sampleNote : "Laying out…");
  });

  offerControls(() => ({
    ...outputControls(conditions, selection),
    select: outline ? passageControl(outline.whole, selection) : nodeControl(graph, selection),
    colour: choice(
      colourings.map(({ by }) => by),
      colouring.by,
      (colour) => ondisplay({ colour }),
      chosenColouring(colourings, null).by,
    ),
    order:
      columns &&
      choice(Object.keys(orderNames) as SamplesDisplay["order"][], display.order, (order) => ondisplay({ order })),
    grouped: columns && onOrOff(display.grouped, (grouped) => ondisplay({ grouped })),
    conditions:
      !columns &&
      !outline &&
      choice(
        ["merged", "side-by-side"],
        sideBySide ? "side-by-side" : "merged",
        (name) => (sideBySide = name !== "merged"),
      ),
    parent: layout === "force" && amount(parent === 1 ? null : parent, 1, (value) => (parent = value)),
    detail: outline
      ? detailStep(passageCount - 1, outline.rows.length, (step) => (passages = step + 1))
      : !columns &&
        diagram &&
        detailStep(diagram.level, diagram.levels.length, (step) => (detail = diagram.levels[step] ?? null)),
  }));

  /** A node of a picture that is about to be replaced has no meaning in the new graph. */
  function toggle(node: number) {
    if (client.drawn?.graph === coloured) selection.toggleNode(node);
  }
</script>

{#snippet panels({ diagram, graph }: NonNullable<LayoutClient["drawn"]>, zoom: number)}
  <div
    class="diagram"
    style:zoom
    style:gap="{panelGap}px"
    style:--row-gap="{diagram.rowGap}px"
    style:--columns={diagram.columns}
  >
    {#each diagram.panels as panel, place (place)}
      <GraphPanel
        {panel}
        {graph}
        {colouring}
        selected={selection.nodes}
        blended={diagram.layout === "force" && groups.length > 1}
        ontoggle={toggle}
      />
    {/each}
  </div>
{/snippet}

{#snippet title()}
  {@const prompt = sharedPrompt(conditions)}
  {#if prompt}<div class="title"><PromptTitle text={prompt} condition={conditions[0]} /></div>{/if}
{/snippet}

{#if outline && room}
  <PaperFigure followsWindow width={room.width} {leftOut}>
    {@render title()}
    <OutlinePicture
      rows={shownRows}
      {conditions}
      {colouring}
      width={room.width}
      selected={selection.passage}
      forks={forkLabels}
    />
    {#snippet legend()}<SamplesLegend {groups} />{/snippet}
  </PaperFigure>
{:else if columns && room}
  <PaperFigure followsWindow width={room.width} leftOut={withNotes(describeColumns(columns, mostExportedRows))}>
    {@const exported = columns.map((column) => ({ ...column, rows: column.rows.slice(0, mostExportedRows) }))}
    {#if columns.length > 1 || sharedPrompt(conditions) !== columns[0]?.label}{@render title()}{/if}
    <OutputColumns columns={exported} {graph} {conditions} {selection} {through} />
  </PaperFigure>
{:else if client.drawn && diagram && room}
  <PaperFigure followsWindow width={room.width / diagram.zoom} {leftOut}>
    {@render title()}
    {@render panels(client.drawn, 1)}
    {#snippet legend()}<SamplesLegend {diagram} {groups} />{/snippet}
  </PaperFigure>
{/if}

<ViewFrame {inspector}>
  {#snippet controls()}
    <div class="wrapping-row">
      {@render tabs?.()}
      <Choice
        label="Layout"
        options={layouts as [SamplesDisplay["layout"], string][]}
        bind:value={() => layout, (layout) => ondisplay({ layout })}
      />
      {#if colourings.length > 1}
        <label>
          Colour
          <select class="box small" bind:value={() => colouring.by, (colour) => ondisplay({ colour })}>
            {#each colourings as { by } (by)}
              <option value={by}>{by === "condition" && conditions.length === 1 ? "none" : colourNames[by]}</option>
            {/each}
          </select>
        </label>
      {/if}
      {#if layout === "outline"}
        <label title="Adds rarer passages">
          Detail
          <!-- On a logarithmic scale, since a few more rows matter most among the first few. -->
          <input
            type="range"
            min={Math.floor(8 * Math.log(outline?.fewest || 1))}
            max={Math.ceil(8 * Math.log(outline?.rows.length || 1))}
            value={Math.round(8 * Math.log(passageCount || 1))}
            aria-valuetext={counted(passageCount, "passage")}
            oninput={({ currentTarget }) => (passages = Math.round(Math.exp(currentTarget.valueAsNumber / 8)))}
          />
        </label>
      {:else if columns}
        <ListControls {display} hasProbabilities={hasProbabilities(conditions)} onchange={ondisplay} />
      {:else}
        <label title={diagram && `Showing ${describeDetail(diagram, unit, groupName)}`}>
          Detail
          <input
            type="range"
            max={(diagram?.levels.length ?? 1) - 1}
            value={diagram && (detail ? nearestLevel(diagram.levels, detail) : diagram.level)}
            disabled={!diagram || diagram.levels.length === 1}
            aria-valuetext={diagram && describeDetail(diagram, unit, groupName)}
            oninput={({ currentTarget }) => (detail = diagram?.levels[currentTarget.valueAsNumber] ?? null)}
          />
        </label>
        {@render graphControls()}
        {#if groups.length > 1}
          <Choice
            label="Conditions"
            options={[
              [false, "Merged"],
              [true, "Side by side"],
            ]}
            bind:value={sideBySide}
          />
        {/if}
        {#if layout === "force"}
          <label title="Where a word with several parents goes: from after the leftmost to after the rightmost">
            Parent <input type="range" max="1" step="0.1" bind:value={parent} />
          </label>
        {/if}
        <ZoomControls
          bind:zoom={() => (zoom === "fit" ? (diagram?.zoom ?? 1) : zoom), (next) => (zoom = next)}
          onfit={() => (zoom = "fit")}
        />
      {/if}
    </div>
  {/snippet}

  {#snippet picture()}
    <div class="picture">
      <div
        class={["pane", { stale: client.busy, list: columns }]}
        data-picture
        aria-busy={!columns && !outline && (client.busy || backlog.busy)}
        bind:this={pane}
        bind:clientWidth={paneWidth}
        style:padding={columns ? undefined : `${layout === "outline" ? topMargin / 2 : topMargin}px ${sideMargin}px`}
      >
        {#if layout === "outline"}
          {#if room}
            <OutlinePicture
              rows={shownRows}
              {conditions}
              {colouring}
              width={room.width}
              selected={selection.passage}
              forks={forkLabels}
              onselect={(index) => (selection.passage = index)}
            >
              {#snippet children({ passage, index })}
                {#key passage}
                  <PassageGraph
                    {passage}
                    {colouring}
                    width={room.width}
                    graph={untrack(() => graphOf(passage, index))}
                  />
                {/key}
              {/snippet}
            </OutlinePicture>
          {/if}
        {:else if columns}
          <OutputColumns {columns} {graph} {conditions} {selection} {through} />
        {:else if client.error}
          <p role="alert">The picture could not be drawn. {client.error} Reload the page to try again.</p>
        {:else if client.drawn && diagram}
          {@render panels(client.drawn, diagram.zoom)}
        {:else}
          <p class="muted">Laying out the graph…</p>
        {/if}
      </div>
      {#if !columns && (layout !== "outline" || groups.length > 1)}
        <div class="legend" style:min-height="{legendHeight}px">
          {#if layout === "outline"}<SamplesLegend {groups} />{:else if diagram}<SamplesLegend
              {diagram}
              {groups}
            />{/if}
        </div>
      {/if}
    </div>
  {/snippet}

  {#snippet footer()}{leftOut}{/snippet}
</ViewFrame>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  /* So that the force layout's three still share one row on a laptop. */
  .wrapping-row :global(input[type="range"]) {
    width: 72px;
  }
  select.box {
    height: 28px;
    color: var(--ink);
  }
  .picture {
    display: flex;
    grid-area: picture;
    flex-direction: column;
  }
  .title {
    margin-bottom: 16px;
    font-size: 15px;
  }
  .pane {
    flex: 1 1 0;
    overflow: auto;
    /* A scroll bar that came and went would rewrap the rows. */
    scrollbar-gutter: stable;
  }
  .list {
    padding: 0 12px 16px;
    /* A chosen output must not hide under the headings. */
    scroll-padding-top: 60px;
  }
  .diagram {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  }
  /* Only a layout that takes long enough to notice fades the old ribbons. Faded words would be hard to read. */
  .stale .diagram :global(svg) {
    opacity: 0.5;
    transition: opacity 0.2s 0.4s;
  }
  .legend {
    padding: 4px var(--gutter) 5px;
    border-top: 1px solid var(--rule);
  }
</style>
