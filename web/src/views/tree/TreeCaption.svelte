<script lang="ts">
  import { fonts } from "../../layout/type";
  import { fontStyle } from "../measure-text";
  import Glyphs from "../parts/Glyphs.svelte";
  import { roleWidth, type Caption, type Turn } from "./caption";

  interface Props {
    caption: Caption;
    /** The model or length, where conditions differ in it. */
    setting: string;
    /** The room for the last turn beside the tree; 0 if it stands above. */
    indent: number;
  }
  const { caption, setting, indent }: Props = $props();
</script>

{#snippet line({ role, glyphs }: Turn, note: string)}
  {#if role}<span class="help role" style:width="{roleWidth}px"><span data-label>{role}</span></span>{/if}
  <div>
    <span data-label dir={role ? "auto" : undefined} style={fontStyle(fonts.word)}><Glyphs {glyphs} /></span>
    {#if note}<span class="help note">{note}</span>{/if}
  </div>
{/snippet}

<!-- svelte-ignore a11y_figcaption_parent (TreeFigure puts it in a figure) -->
<figcaption>
  {#each caption.earlier as turn, index (turn.role)}
    <div class="turn" data-turn={turn.role}>{@render line(turn, index ? "" : setting)}</div>
  {/each}
  <div
    class={["turn lead", { beside: indent > 0 }]}
    data-turn={caption.lead.role}
    style:width={indent ? `${indent}px` : undefined}
  >
    {@render line(caption.lead, caption.earlier.length ? "" : setting)}
  </div>
</figcaption>

<style>
  figcaption {
    position: relative;
    line-height: 20px;
    overflow-wrap: anywhere;
  }
  figcaption::before {
    position: absolute;
    inset-inline-start: 0;
    top: 9px;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--colour);
    content: "";
  }
  .turn {
    display: flex;
    padding: 3px 0;
    padding-inline-start: 16px;
  }
  .lead {
    margin-bottom: 4px;
  }
  .beside {
    position: absolute;
    z-index: 1;
  }
  .role {
    flex: none;
    padding-top: 1px;
  }
  .note {
    display: inline;
    margin-inline-start: 8px;
  }
  .beside .note {
    display: block;
    margin: 0;
    line-height: 16px;
  }
</style>
