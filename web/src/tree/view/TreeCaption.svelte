<script lang="ts">
  import { fonts } from "../../parts/layout/type";
  import { fontStyle } from "../../parts/view/measure-text";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import { roleWidth, type Caption, type Turn } from "./caption";

  interface Props {
    caption: Caption;
    /** The model or length, where conditions differ in it. */
    setting: string;
    /** The room for the last turn beside the tree; 0 if it stands above. */
    indent: number;
    /** Whether the root is selected. */
    selected: boolean;
    onselect: () => void;
  }
  const { caption, setting, indent, selected, onselect }: Props = $props();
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
  {#each caption.earlier as turn, index (index)}
    <div class="turn" data-turn={turn.role}>{@render line(turn, index ? "" : setting)}</div>
  {/each}
  <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the tree's arrow keys reach the root) -->
  <div
    class={["turn lead", { beside: indent > 0, selected }]}
    title="Explore from the end of the prompt"
    onclick={onselect}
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
    text-wrap: balance;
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
    cursor: pointer;
  }
  .lead:is(:hover, .selected) [data-label] {
    border-radius: 2px;
    background: var(--tint);
    box-shadow: 0 0 0 2px var(--tint);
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
