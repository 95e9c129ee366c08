<!-- @component A view's picture as it is exported. It is in the page only while an export reads it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { offerControls } from "./controls";
  import { figureMargin, figureStage } from "./figure-stage.svelte";
  import { useShown } from "./shown";

  interface Props {
    width: number;
    /** Then a command needs the width to give the same picture. */
    followsWindow?: boolean;
    leftOut: string;
    children: Snippet;
    legend?: Snippet;
  }
  const { width, followsWindow = false, leftOut, children, legend }: Props = $props();

  const isShown = useShown();
  offerControls(() => ({
    width: {
      values: followsWindow ? [String(Math.floor(width) + 2 * figureMargin)] : [],
      takes: "it with --width",
      set: () => false,
    },
  }));

  function stage(element: HTMLElement) {
    const [drawing, key] = element.children as unknown as [HTMLElement, HTMLElement];
    figureStage.figure = { drawing, key };
    return () => (figureStage.figure = null);
  }
</script>

{#if figureStage.wanted && isShown()}
  <div class="on-paper" dir="ltr" inert style:width="{figureStage.room ?? width}px" {@attach stage}>
    <div>{@render children()}</div>
    <div class="key">
      {@render legend?.()}
      <p>{leftOut}</p>
    </div>
  </div>
{/if}

<style>
  .on-paper {
    --gutter: 0px;
    background: none;
    position: fixed;
    top: 0;
    left: 0;
    pointer-events: none;
  }
  .key {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin-top: 14px;
    color: var(--muted);
    font-size: 12px;
  }
</style>
