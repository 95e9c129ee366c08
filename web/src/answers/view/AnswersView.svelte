<script lang="ts" module>
  import type { AnswersRequest } from "../../api/types";

  /** What takes a model, and so is missing from an exported page. */
  export interface AnswersActions {
    add(changes: Partial<AnswersRequest>): void;
    runInstead(request: AnswersRequest): void;
  }
</script>

<script lang="ts">
  import type { Snippet } from "svelte";
  import type { AnswersDocument } from "../../api/types";
  import { gapHeight, layOutDotPlot, rowHeightFor } from "../layout/dot-plot";
  import {
    comparedWithin,
    excerptOf,
    matchesSearch,
    possibleOrder,
    possibleRank,
    sortAnswers,
    type Order,
  } from "../layout/order";
  import { comparisonRequest } from "../comparison";
  import { explainedAnswer } from "../influences";
  import { measuresOf } from "../layout/measures";
  import { createMeasure } from "../../parts/view/measure-text";
  import { backlog } from "../../parts/view/backlog.svelte";
  import { anyText, choice, detailStep, named, offerControls, place } from "../../parts/view/controls";
  import { figureStage } from "../../parts/view/figure-stage.svelte";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import { sharePictureSettings } from "../../parts/view/picture-settings.svelte";
  import PromptInspector from "../../parts/view/PromptInspector.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import { describeServers } from "../../parts/view/server-notes";
  import AnswerInspector from "./AnswerInspector.svelte";
  import AnswersOverview from "./AnswersOverview.svelte";
  import InfluenceInspector from "./InfluenceInspector.svelte";
  import { describeLeftOut } from "./left-out";
  import OrderControls from "./OrderControls.svelte";
  import PlotAxes, { axesHeight } from "./PlotAxes.svelte";
  import PlotCaption from "./PlotCaption.svelte";
  import PlotRows from "./PlotRows.svelte";
  import WhyText, { type ChosenInfluence } from "./WhyText.svelte";

  interface Props {
    document: AnswersDocument;
    chosenOrder: Order;
    onorder: (order: Order) => void;
    showsPrompts: boolean;
    /** In a study, its tabs and the choice of an item. */
    tabs?: Snippet;
    /** Which conditions are left out, as a sentence. */
    remark?: string;
    actions?: AnswersActions;
  }
  let { document, chosenOrder, onorder, showsPrompts = $bindable(), tabs, remark = "", actions }: Props = $props();

  const margin = 12;
  /** Wider than this, the eye loses the row between a label and its numbers. */
  const widest = 1400;
  const fewestRows = 10;
  const usualWithin = 32;
  const measure = createMeasure();

  let pane = $state<HTMLElement>();
  let paneWidth = $state(0);
  let paneHeight = $state(0);
  let captionHeight = $state(0);
  let scrollTop = $state(0);
  const start = sharePictureSettings(
    (): { search: string; rows?: string; selected: number | null; explained?: number } => ({
      search,
      selected,
      rows: rowCount?.toString(),
      explained: explained ?? undefined,
    }),
  );
  let search = $state(start.search ?? "");
  /** Null for as many as fit. */
  let rowCount = $state(start.rows ? Number(start.rows) : null);
  let selected = $state<number | null>(start.selected ?? null);
  let chosenInfluence = $state<ChosenInfluence | null>(null);

  const conditions = $derived(document.conditions);
  const candidates = $derived(conditions[0]?.answers ?? []);
  const measures = $derived(measuresOf(conditions));
  const order = $derived({
    ...possibleOrder(chosenOrder, conditions.length),
    rank: possibleRank(chosenOrder.rank, measures),
  });
  const plotted = $derived(order.rank === "within" ? comparedWithin(conditions) : conditions);
  const sorted = $derived(sortAnswers(plotted, order));
  const explained: number | null = $derived(explainedAnswer(conditions, selected ?? start.explained ?? null, sorted));
  const axisTitle = $derived.by(() => {
    if (conditions.every(({ blank }) => blank === "causal")) return "Share of the blank, log scale";
    const tokens = order.rank === "within" && conditions.find(({ within }) => within)?.within?.tokens;
    return tokens ? `Chance within ${tokens} tokens, with its 95% interval, log scale` : undefined;
  });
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
  const width = $derived(figureStage.room ?? Math.min(widest, Math.max(320, paneWidth - 2 * margin)));
  const plot = $derived(layOutDotPlot(plotted, excerpt, { order, width, measure, axisTitle }));

  const leftOut = $derived(
    `${describeLeftOut(plot, excerpt, candidates.length)} ${remark} ${describeServers(conditions)}`,
  );

  // What a new order or search brings is at the top. Estimates that arrive move nothing.
  const asked = $derived(JSON.stringify([order, search]));
  $effect(() => {
    if (asked) pane?.scrollTo({ top: 0 });
  });

  function select(answer: number | null) {
    [selected, chosenInfluence] = [answer, null];
  }

  function findAnswer(text: string) {
    const exact = candidates.findIndex((each) => each.text === text);
    return exact < 0 ? candidates.flatMap((each, index) => (matchesSearch(each, text) ? index : []))[0] : exact;
  }

  offerControls(() => ({
    measure: choice(measures, order.rank, (rank) => onorder({ ...order, rank }), possibleRank("auto", measures)),
    sort:
      conditions.length > 1 &&
      choice<Order["sort"]>(["value", "ratio", "spread"], order.sort, (sort) => onorder({ ...order, sort })),
    sort_by:
      conditions.length > 1 &&
      place(order.by ? order.by - 1 : null, conditions.length, (by) => onorder({ ...order, by: by + 1 })),
    search: anyText(search, (text) => (search = text)),
    select: named(
      candidates[selected ?? -1] ? [candidates[selected ?? -1]?.text ?? ""] : [],
      "a candidate",
      findAnswer,
      select,
    ),
    detail: {
      ...detailStep(0, found.length, (step) => (rowCount = step + 1)),
      values: found.length > fewestRows ? [String(Math.min(found.length, rowCount ?? rowsThatFit))] : [],
    },
  }));

  /** Returns whether there was one. */
  export function clearSelection(): boolean {
    const hadOne = selected !== null || chosenInfluence !== null;
    select(chosenInfluence ? selected : null);
    return hadOne;
  }
</script>

<PaperFigure followsWindow {width} {leftOut}>
  <PlotCaption {document} rank={order.rank} />
  {#if explained !== null}<WhyText {document} answer={explained} />{/if}
  <PlotAxes {plot} />
  <PlotRows {plot} inSight={{ top: 0, bottom: Infinity }} {selected} />
</PaperFigure>

<ViewFrame>
  {#snippet controls()}
    <div class={["choices", { wraps: tabs }]}>
      {@render tabs?.()}
      <OrderControls labels={conditions.map(({ label }) => label)} {measures} {order} {onorder} />
      {#if actions && document.complete}
        <span class="further">
          {#if !measures.includes("within") && !conditions.some(({ blank }) => blank)}
            <button
              class="pill"
              title="Estimate the chance that the next {usualWithin} tokens contain each candidate"
              onclick={() => {
                onorder({ ...order, rank: "auto" });
                actions.add({ within: usualWithin });
              }}>Within {usualWithin} tokens</button
            >
          {/if}
          {#if !document.request.why}
            <button
              class="pill"
              title="Find the words of the prompt that favour each answer"
              onclick={() => actions.add({ why: true })}>Why?</button
            >
          {/if}
        </span>
      {/if}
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
        <div bind:clientHeight={captionHeight}>
          <PlotCaption {document} rank={order.rank} />
          {#if explained !== null}<WhyText
              {document}
              answer={explained}
              chosen={chosenInfluence}
              onchoose={(chosen) => (chosenInfluence = chosen)}
            />{/if}
        </div>
        {#if found.length}
          <PlotAxes {plot} />
          <PlotRows
            {plot}
            inSight={{ top: scrollTop - captionHeight - axesHeight, bottom: scrollTop + paneHeight }}
            bind:selected={() => selected, select}
          />
        {:else}
          <p class="muted">No candidate has this text in any of its forms.</p>
        {/if}
      </figure>
    </div>
  {/snippet}

  {#snippet inspector()}
    {@const condition = conditions[chosenInfluence?.condition ?? -1]}
    {@const influence = condition?.influences?.[chosenInfluence?.index ?? -1]}
    {#if condition && influence}
      <InfluenceInspector
        request={document.request}
        {condition}
        {influence}
        oncompare={actions && (() => actions.runInstead(comparisonRequest(document, condition, influence)))}
        onclose={clearSelection}
      />
    {:else if selected !== null}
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
  .further {
    display: flex;
    gap: 6px;
    color: var(--ink);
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
