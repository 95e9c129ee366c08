<script lang="ts">
  import { tick } from "svelte";
  import type { ChatText, TreeCondition } from "../../api/types";
  import { detailLevels, legibleDetail } from "../../layout/detail";
  import { minimumWidth } from "../../layout/tree-layout";
  import { zoomToFit } from "../../layout/zoom";
  import { createMeasure } from "../measure-text";
  import PromptInspector from "../parts/PromptInspector.svelte";
  import ViewFrame from "../parts/ViewFrame.svelte";
  import ZoomControls from "../parts/ZoomControls.svelte";
  import BeamList from "./BeamList.svelte";
  import DetailSlider from "./DetailSlider.svelte";
  import { bandsHeight, Figures, nodeElementId, type Figure, type Selection } from "./figures";
  import { describeLeftOut } from "./left-out";
  import NodeInspector from "./NodeInspector.svelte";
  import TreeFigure from "./TreeFigure.svelte";
  import TreeLegend from "./TreeLegend.svelte";

  interface Props {
    conditions: (TreeCondition | null)[];
    chatText: ChatText;
    growing: boolean;
    showsPrompts: boolean;
  }
  let { conditions, chatText, growing, showsPrompts = $bindable() }: Props = $props();

  const margin = 20;
  const cache = new Figures(createMeasure());

  let pane = $state<HTMLElement>();
  let sheet = $state<HTMLElement>();
  let paneWidth = $state(0);
  let zoom = $state(1);
  let chosenDetail = $state<number | null>(null);
  let selection = $state.raw<Selection | null>(null);

  const widthAt = (zoom: number) => Math.max(minimumWidth, Math.floor((paneWidth - 2 * margin) / zoom));
  const subjects = $derived(cache.subjects(conditions, chatText));
  const levels = $derived(detailLevels(subjects));

  // While trees grow, detail only falls: branches that came and went would make the picture flicker.
  let finestWhileGrowing = 1;
  const automaticDetail = $derived.by(() => {
    const candidates = growing ? levels.filter((level) => level >= finestWhileGrowing) : levels;
    const layOut = (shortest: number) => cache.layOut(subjects, { width: widthAt(1), shortest });
    const detail = legibleDetail(candidates, (shortest) => layOut(shortest).flatMap((figure) => figure.bands));
    if (paneWidth && detail !== candidates.at(-1)) finestWhileGrowing = detail;
    return detail;
  });
  const shortest = $derived(chosenDetail ?? automaticDetail);
  const figures = $derived(paneWidth ? cache.layOut(subjects, { width: widthAt(zoom), shortest, selection }) : []);
  const selectedSubject = $derived(subjects.find((subject) => subject.index === selection?.condition));

  /** Returns whether there was one. */
  export function clearSelection(): boolean {
    const hadOne = selection !== null;
    selection = null;
    return hadOne;
  }

  export function scrollToCondition(index: number) {
    sheet?.querySelector(`[data-condition="${index}"]`)?.scrollIntoView({ block: "start" });
  }

  async function select(next: Selection | null) {
    selection = next;
    await tick();
    if (next) document.getElementById(nodeElementId(next))?.scrollIntoView({ block: "nearest" });
  }

  /** The inspector is about to replace the button that was pressed, so the tree takes the focus. */
  function selectFromInspector(next: Selection) {
    sheet
      ?.querySelector<HTMLElement>(`[data-condition="${next.condition}"] [tabindex]`)
      ?.focus({ preventScroll: true });
    void select(next);
  }

  function fit() {
    if (!pane || !sheet) return;
    const heightOf = (all: Figure[]) => all.reduce((sum, figure) => sum + bandsHeight(figure.bands), 0);
    const captionsAndGaps = sheet.getBoundingClientRect().height / zoom - heightOf(figures);
    zoom = zoomToFit(pane.clientHeight - 2 * margin, (candidate) => {
      if (candidate * minimumWidth > paneWidth - 2 * margin) return Infinity;
      const trial = cache.layOut(subjects, { width: widthAt(candidate), shortest, selection });
      // Prompts that no longer fit beside their trees take a line each above them.
      const movedPrompts = figures[0]?.indent && !trial[0]?.indent ? 32 * trial.length : 0;
      return captionsAndGaps + movedPrompts + heightOf(trial);
    });
  }
</script>

<ViewFrame>
  {#snippet controls()}
    <DetailSlider {levels} {shortest} onchange={(level) => (chosenDetail = level)} />
    <TreeLegend compared={conditions.length > 1} />
    <ZoomControls bind:zoom onfit={fit} />
  {/snippet}

  {#snippet picture()}
    <div class="pane" data-picture bind:this={pane} bind:clientWidth={paneWidth} style:padding="{margin}px">
      <div class="sheet" bind:this={sheet} style:zoom>
        {#each figures as figure (figure.subject.index)}
          {@const condition = figure.subject.index}
          <TreeFigure
            {figure}
            measure={cache.measure}
            others={subjects}
            holdHeight={growing}
            selected={selection?.condition === condition ? selection.node : null}
            onselect={(node) => select(node === null ? null : { condition, node })}
          />
        {/each}
      </div>
    </div>
  {/snippet}

  {#snippet inspector()}
    {#if selection && selectedSubject}
      <NodeInspector
        subject={selectedSubject}
        id={selection.node}
        compared={conditions.length > 1}
        onselect={(node) => selectFromInspector({ condition: selectedSubject.index, node })}
        onclose={clearSelection}
      />
    {:else if showsPrompts}
      <PromptInspector {conditions} onclose={() => (showsPrompts = false)} />
    {:else}
      <BeamList {subjects} {growing} onselect={selectFromInspector} />
    {/if}
  {/snippet}

  {#snippet footer()}{describeLeftOut(figures, { conditionCount: conditions.length, growing })}{/snippet}
</ViewFrame>

<style>
  .pane {
    grid-area: picture;
    overflow: auto;
    /* A scroll bar that came and went would rewrap the trees. */
    scrollbar-gutter: stable;
    scroll-padding: 20px;
  }
  .sheet {
    display: grid;
    gap: 40px;
  }
</style>
