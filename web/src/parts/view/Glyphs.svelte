<!-- @component Text with its invisible parts drawn. The marks are shapes, because no font is sure to have them. -->
<script lang="ts" module>
  import type { Glyph, MarkName } from "../layout/glyphs";
  import { fonts, markWidthEm, tagMargin, tagPadding } from "../layout/type";
  import { fontStyle } from "./measure-text";

  const shapes: Record<MarkName, string> = {
    space: "M2.5 8v3.5h7V8",
    newline: "M10 2v6H2m3-3L2 8l3 3",
    tab: "M1.5 7H9M6 4l3 3-3 3m4.5-6.5v7",
    join: "M2 7.5h.6m3.1 0h.6m3.1 0h.6",
  };
  const tagStyle = `${fontStyle(fonts.note)};padding:0 ${tagPadding}px;margin:0 ${tagMargin}px`;
</script>

<script lang="ts">
  const { glyphs }: { glyphs: Glyph[] } = $props();
</script>

<!-- A picture has hundreds of these, and nearly all are one text, which needs no list. -->
{#if glyphs.length === 1 && glyphs[0]?.kind === "text"}
  {glyphs[0].text}
{:else}
  {#each glyphs as glyph, index (index)}
    {#if glyph.kind === "text"}
      {glyph.text}
    {:else if glyph.kind === "tag"}
      <span class="tag" style={tagStyle}>{glyph.text}</span>
    {:else}
      <svg viewBox="0 0 12 12" role="img" aria-label={glyph.name} style:width="{markWidthEm}em">
        <path d={shapes[glyph.name]} />
      </svg>
    {/if}
  {/each}
{/if}

<style>
  svg {
    overflow: visible;
    fill: none;
    stroke: var(--mark, var(--muted));
    stroke-width: 1.2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .tag {
    border-radius: 3px;
    background: var(--tint);
    color: var(--muted);
    direction: ltr;
    unicode-bidi: isolate;
  }
</style>
