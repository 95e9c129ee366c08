<!-- @component A node's words, over its bar. They are ordinary text, so Find, copying and every script work. -->
<script lang="ts">
  import { spoken } from "../../../parts/layout/glyphs";
  import { counted } from "../../../parts/layout/numbers";
  import type { PlacedNode } from "../../layout/picture";
  import { fontStyle } from "../../../parts/view/measure-text";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import { keptCount } from "./captions";
  import { blendedInk } from "./colours";

  interface Props {
    node: PlacedNode;
    id: string;
    title: string;
    selected: boolean;
    /** Whether the keyboard is on it. */
    current: boolean;
    dimmed: boolean;
    blended: boolean;
  }
  const { node, id, title, selected, current, dimmed, blended }: Props = $props();

  const { label } = $derived(node);
  const words = $derived(label.lines.map((line) => spoken(line.spans.flatMap((span) => span.glyphs))).join(" "));
  /** The rest of a node that wraps is no option of its own. */
  const ifOption = <Value,>(value: Value) => (node.continued ? undefined : value);
</script>

<div
  id={ifOption(id)}
  role={ifOption("option")}
  aria-selected={ifOption(selected)}
  aria-label={ifOption(`${words}, ${counted(keptCount(node), "output")}`)}
  aria-hidden={node.continued || undefined}
  {title}
  class={["node", { selected, current, dimmed }]}
  data-node={node.id}
  style="inset-inline-start:{node.x}px;top:{node.y - label.height - 2}px;width:{node.width}px;height:{label.height +
    2 +
    node.depth}px"
  style:--words={blended ? blendedInk(node.counts) : undefined}
>
  {#each label.lines as line, index (index)}
    <span
      class={["line", { variant: line.variant }]}
      data-label
      style="{fontStyle(line.font)};line-height:{line.height}px;inset-inline-start:{line.x}px;top:{label.height -
        line.rise -
        line.height}px"
      >{#each line.spans as { glyphs, varied }, place (place)}{#if varied}<span class="varied"><Glyphs {glyphs} /></span
          >{:else}<Glyphs {glyphs} />{/if}{/each}</span
    >
  {/each}
</div>

<style>
  .node {
    position: absolute;
    border-radius: 2px;
    color: var(--words, var(--ink));
    cursor: pointer;
    scroll-margin: 24px;
  }
  .line {
    position: absolute;
    border-radius: 2px;
    white-space: pre;
    /* Where a ribbon must cross a word, it passes behind a margin of paper. */
    -webkit-text-stroke: 3px var(--halo, var(--paper));
    paint-order: stroke;
  }
  .dimmed,
  .variant {
    color: var(--muted);
  }
  .varied {
    text-decoration: underline dotted 1px var(--muted);
    text-underline-offset: 2px;
  }
  .line :global(.tag) {
    -webkit-text-stroke: 0;
  }
  .node:hover .line {
    --halo: var(--tint);
  }
  .node.selected .line {
    --halo: var(--ink);
    --mark: var(--paper);
    color: var(--paper);
  }
  .node:is(:hover, .selected) .line {
    background: var(--halo);
    box-shadow:
      -2px 0 var(--halo),
      2px 0 var(--halo);
  }
  :global(:focus-visible) .current {
    outline: 2px solid var(--ink);
    outline-offset: 3px;
  }
</style>
