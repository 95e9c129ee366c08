<!-- @component A strip of a picture. In sight it follows `content` at once, and elsewhere soon after. So a change
costs only what shows, and Find and screen readers still get everything. -->
<script lang="ts" generics="Content extends { layout: object }">
  import { type Snippet } from "svelte";
  import { backlog } from "./backlog.svelte";
  import { figureStage } from "./figure-stage.svelte";

  interface Props {
    height: number;
    content: Content;
    /** It is about to be scrolled to. */
    urgent: boolean;
    children: Snippet<[Content]>;
  }
  const { height, content, urgent, children }: Props = $props();

  let strip: HTMLElement;
  let due = $state.raw<Content>();
  const isExported = figureStage.wanted;
  const drawn = $derived(urgent || isExported ? content : due);

  function distance(): number {
    const { top, bottom } = strip.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -bottom);
  }

  $effect(() => {
    const latest = content;
    const draw = () => void (due = latest);
    if (drawn !== latest && distance() > 0) return backlog.add({ distance, draw });
    // Still before the paint. Svelte takes quadratic time to redraw for a write that an effect makes itself.
    queueMicrotask(draw);
  });
</script>

<div bind:this={strip} data-strip class={{ stale: drawn?.layout !== content.layout }} style:height="{height}px">
  {#if drawn}{@render children(drawn)}{/if}
</div>

<style>
  div {
    position: relative;
  }
  /* Skipping a strip also clips it, and marks reach a little over its edges. An export is not scrolled. */
  @supports (overflow-clip-margin: 1px) {
    :global([data-picture]) div:not(.stale) {
      content-visibility: auto;
      overflow-clip-margin: 16px;
    }
  }
  /* An old layout is never seen, and finding where it is does not lay out what is about to go. */
  .stale {
    content-visibility: hidden;
  }
</style>
