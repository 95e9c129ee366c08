<!-- @component A button and its panel. The browser closes the panel on Escape or a click outside, and returns the focus. -->
<script lang="ts">
  import { autoUpdate, computePosition, offset, shift, size } from "@floating-ui/dom";
  import type { Snippet } from "svelte";

  interface Props {
    kind: "box" | "pill" | "menu";
    label: string;
    width: number;
    face: Snippet;
    children: Snippet;
    onopen?: () => void;
  }
  const { kind, label, width, face, children, onopen }: Props = $props();

  const id = $props.id();
  let button: HTMLElement;
  let panel: HTMLElement;
  let isOpen = $state(false);

  export function open() {
    panel.togglePopover(true);
  }

  export function close() {
    panel.togglePopover(false);
  }

  async function position() {
    const fitHeight = size({
      padding: 12,
      apply: ({ availableHeight }) => void (panel.style.maxHeight = `${availableHeight}px`),
    });
    const { x, y } = await computePosition(button, panel, {
      strategy: "fixed",
      placement: "bottom-start",
      middleware: [offset(6), shift({ padding: 12 }), fitHeight],
    });
    Object.assign(panel.style, { left: `${x}px`, top: `${y}px` });
  }

  $effect(() => (isOpen ? autoUpdate(button, panel, position) : undefined));
</script>

<button bind:this={button} type="button" class={kind} popovertarget={id} title={label}>
  {@render face()}
  {#if kind !== "pill"}<svg width="8" height="5" aria-hidden="true"><path d="M0 0h8L4 5z" /></svg>{/if}
</button>
<div
  bind:this={panel}
  {id}
  popover="auto"
  role="dialog"
  aria-label={label}
  style:width="min({width}px, 100vw - 24px)"
  onbeforetoggle={(event) => {
    isOpen = event.newState === "open";
    if (isOpen) onopen?.();
  }}
>
  {@render children()}
</div>

<style>
  .menu {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    min-height: 26px;
    white-space: nowrap;
  }
  svg {
    flex: none;
    fill: var(--muted);
  }
  div {
    inset: auto;
    margin: 0;
    padding: 12px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--paper);
    box-shadow: 0 6px 24px #0002;
    color: var(--ink);
  }
  div:popover-open {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
</style>
