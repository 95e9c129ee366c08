<!-- @component The whole text from left to right, with a frame round the part on screen. -->
<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import { marksBetween, stripBars, type Shade, type StripBar } from "../layout/marks";
  import type { Colouring } from "../layout/measures";
  import type { Editor } from "./editor.svelte";
  import { shadeStyle } from "./shade-style";

  const { editor, colouring }: { editor: Editor; colouring: Colouring } = $props();

  /** A text up to this long has a bin for each character, so that its marks have clean edges. */
  const shortText = 1500;
  /** Drawing visits every token, so it waits for a pause in typing, and keeps to this pace while scores arrive. */
  const pauseMs = () => 150 + editor.view.state.doc.length / 100;

  let paths = $state.raw<[Shade, string][]>([]);
  let binCount = $state(1);
  let shown = $state.raw({ from: 0, to: 1 });
  let pause: ReturnType<typeof setTimeout> | undefined;
  let pausedOn: unknown;
  const length = $derived(editor.text.length);
  const freshTo = $derived(Math.min(...editor.scores.models.map((model) => model.freshTo)));
  const outline = ({ bin, bottom, height }: StripBar) => `M${bin} ${1 - bottom}h1v${-height}h-1z`;

  function frame() {
    const { from, to } = editor.shown();
    shown = { from: from / length, to: to / length };
  }

  function draw() {
    clearTimeout(pause);
    pause = undefined;
    binCount = length <= shortText ? length : 240;
    const bars = stripBars(marksBetween(editor.scores, colouring, 0, length), length, binCount);
    const shades = bars.map(({ shade }) => shade).filter((shade, index, all) => all.indexOf(shade) === index);
    paths = shades.map((shade) => [
      shade,
      bars
        .filter((bar) => bar.shade === shade)
        .map(outline)
        .join(""),
    ]);
    frame();
  }

  $effect(() => {
    void editor.scores;
    if (pause !== undefined && pausedOn === editor.text) return;
    clearTimeout(pause);
    pausedOn = editor.text;
    pause = setTimeout(draw, pauseMs());
  });

  $effect(() => {
    void colouring;
    const soon = setTimeout(draw, 50);
    return () => clearTimeout(soon);
  });

  onMount(() => {
    editor.view.scrollDOM.addEventListener("scroll", frame);
    return () => editor.view.scrollDOM.removeEventListener("scroll", frame);
  });
  onDestroy(() => clearTimeout(pause));

  function go(share: number) {
    editor.scrollTo(Math.round(length * Math.max(0, Math.min(1, share))));
  }

  function point(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    go((event.clientX - left) / width);
  }

  function onkeydown({ key }: KeyboardEvent) {
    const targets: Record<string, number> = { ArrowLeft: shown.from, ArrowRight: shown.to, Home: 0, End: 1 };
    if (targets[key] !== undefined) go(targets[key]);
  }
</script>

<svelte:window onresize={frame} />

<div class="row">
  <span class="help">Whole text</span>
  <div
    class="strip"
    role="slider"
    tabindex="0"
    aria-label="Place in the text"
    aria-valuenow={Math.round(100 * shown.from)}
    onpointerdown={point}
    onpointermove={point}
    {onkeydown}
  >
    <svg viewBox="0 0 {binCount} 1" preserveAspectRatio="none" aria-hidden="true">
      {#each paths as [shade, path] (shade)}<path class={shade} style={shadeStyle(shade)} d={path} />{/each}
    </svg>
    <div class="unscored" style:left="{(100 * freshTo) / length}%"></div>
    {#if shown.from > 0 || shown.to < 1}
      <div class="frame" style:left="{100 * shown.from}%" style:width="{100 * (shown.to - shown.from)}%"></div>
    {/if}
  </div>
</div>

<style>
  .row {
    display: flex;
    flex: none;
    align-items: center;
    gap: 12px;
    padding: 8px var(--gutter);
    border-top: 1px solid var(--rule);
  }
  .strip {
    position: relative;
    flex: 1;
    height: 26px;
    background: var(--panel);
    cursor: pointer;
    touch-action: none;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    shape-rendering: crispEdges;
  }
  path {
    fill: var(--shade);
  }
  .unscored {
    position: absolute;
    inset: 0;
    background: repeating-linear-gradient(135deg, var(--tint) 0 3px, transparent 3px 6px);
  }
  .frame {
    position: absolute;
    inset-block: -2px;
    min-width: 4px;
    border: 1.5px solid var(--ink);
    border-radius: 3px;
  }
</style>
