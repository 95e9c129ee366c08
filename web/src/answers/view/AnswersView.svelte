<script lang="ts">
  import type { Snippet } from "svelte";
  import type { AnswersDocument } from "../../api/types";
  import { gapHeight, layOutDotPlot, rowHeightFor } from "../layout/dot-plot";
  import { excerptOf, matchesSearch, possibleOrder, sortAnswers, type Order } from "../layout/order";
  import { createMeasure } from "../../parts/view/measure-text";
  import { backlog } from "../../parts/view/backlog.svelte";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import { sharePictureSettings } from "../../parts/view/picture-settings";
  import PromptInspector from "../../parts/view/PromptInspector.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import { describeServers } from "../../parts/view/server-notes";
  import AnswerInspector from "./AnswerInspector.svelte";
  import AnswersOverview from "./AnswersOverview.svelte";
  import { describeLeftOut } from "./left-out";
  import OrderControls from "./OrderControls.svelte";
  import PlotAxes, { axesHeight } from "./PlotAxes.svelte";
  import PlotCaption from "./PlotCaption.svelte";
  import PlotRows from "./PlotRows.svelte";

  interface Props {
    document: AnswersDocument;
    chosenOrder: Order;
    onorder: (order: Order) => void;
    showsPrompts: boolean;
    /** In a study, its tabs and the choice of an item. */
    tabs?: Snippet;
    /** Which conditions are left out, as a sentence. */
    remark?: string;
  }
  let { document, chosenOrder, onorder, showsPrompts = $bindable(), tabs, remark = "" }: Props = $props();

  const margin = 12;
  /** Wider than this, the eye loses the row between a label and its numbers. */
  const widest = 1400;
  const fewestRows = 10;
  const measure = createMeasure();

  let pane = $state<HTMLElement>();
  let paneWidth = $state(0);
  let paneHeight = $state(0);
  let captionHeight = $state(0);
  let scrollTop = $state(0);
  const start = sharePictureSettings((): { search: string; rows?: string } => ({ search, rows: rowCount?.toString() }));
  let search = $state(start.search ?? "");
  /** Null for as many as fit. */
  let rowCount = $state(start.rows ? Number(start.rows) : null);
  let selected = $state<number | null>(null);

  const conditions = $derived(document.conditions);
  const candidates = $derived(conditions[0]?.answers ?? []);
  const order = $derived(possibleOrder(chosenOrder, conditions.length));
  const sorted = $derived(sortAnswers(conditions, order));
  const found = $derived(
    search ? sorted.filter((index) => candidates[index] && matchesSearch(candidates[index], search)) : sorted,
  );
  const rowsThatFit = $derived(
    Math.max(
      fewestRows,
      Math.floor((paneHeight - captionHeight - axesHeight - gapHeight - 4) / rowHeightFor(conditions.length)),
    ),
  );
  const excerpt = $derived(excerptOf(found, rowCount ?? rowsThatFit, order.sort === "ratio"));
  const width = $derived(Math.min(widest, Math.max(540, paneWidth - 2 * margin)));
  const plot = $derived(layOutDotPlot(conditions, excerpt, { order, width, measure }));

  const leftOut = $derived(
    `${describeLeftOut(plot, excerpt, candidates.length)} ${remark} ${describeServers(conditions)}`,
  );

  // What a new order or search brings is at the top.
  $effect(() => {
    if (found.length) pane?.scrollTo({ top: 0 });
  });

  /** Returns whether there was one. */
  export function clearSelection(): boolean {
    const hadOne = selected !== null;
    selected = null;
    return hadOne;
  }
</script>

<PaperFigure {width} {leftOut}>
  <PlotCaption {document} showsPremises={order.rank === "pmi"} />
  <PlotAxes {plot} />
  <PlotRows {plot} inSight={{ top: 0, bottom: Infinity }} {selected} />
</PaperFigure>

<ViewFrame>
  {#snippet controls()}
    <div class={["choices", { wraps: tabs }]}>
      {@render tabs?.()}
      <OrderControls labels={conditions.map(({ label }) => label)} {order} {onorder} />
      {#if candidates.length > fewestRows}
        <label>
          Rows
          <select class="box small" bind:value={rowCount}>
            <option value={null}>fit</option>
            {#each [10, 20, 50, 100].filter((count) => count < candidates.length) as count (count)}
              <option value={count}>{count}</option>
            {/each}
            <option value={Infinity}>all</option>
          </select>
        </label>
      {/if}
      <input
        class="box small"
        type="search"
        aria-label="Search the candidates"
        placeholder="Search"
        dir="auto"
        spellcheck="false"
        bind:value={search}
      />
    </div>
  {/snippet}

  {#snippet picture()}
    <div
      class="pane"
      data-picture
      aria-busy={backlog.busy}
      bind:this={pane}
      bind:clientWidth={paneWidth}
      bind:clientHeight={paneHeight}
      onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
      style:padding="0 {margin}px"
      style:scroll-padding-top="{axesHeight}px"
    >
      <figure>
        <div bind:clientHeight={captionHeight}><PlotCaption {document} showsPremises={order.rank === "pmi"} /></div>
        {#if found.length}
          <PlotAxes {plot} />
          <PlotRows
            {plot}
            inSight={{ top: scrollTop - captionHeight - axesHeight, bottom: scrollTop + paneHeight }}
            bind:selected
          />
        {:else}
          <p class="muted">No candidate has this text in any of its forms.</p>
        {/if}
      </figure>
    </div>
  {/snippet}

  {#snippet inspector()}
    {#if selected !== null}
      <AnswerInspector {conditions} index={selected} onclose={clearSelection} />
    {:else if showsPrompts}
      <PromptInspector {conditions} onclose={() => (showsPrompts = false)} />
    {:else}
      <AnswersOverview {conditions} />
    {/if}
  {/snippet}

  {#snippet footer()}{leftOut}{/snippet}
</ViewFrame>

<style>
  .choices {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 20px;
    min-width: 0;
  }
  .wraps {
    flex-wrap: wrap;
    gap: 4px 14px;
  }
  .choices :global(label) {
    display: flex;
    align-items: center;
    gap: 6px;
    white-space: nowrap;
  }
  .choices :global(.box) {
    height: 28px;
    color: var(--ink);
  }
  input {
    flex: 0 1 180px;
    width: 0;
    margin-left: auto;
  }
  .pane {
    grid-area: picture;
    overflow: auto;
    scrollbar-gutter: stable;
  }
  p {
    padding: 24px 8px;
  }
</style>
