<!-- @component The whole text with its colours. The editor draws only the lines near the screen. -->
<script lang="ts" module>
  /** About 70 pages. More would hold up the browser for minutes. */
  export const mostDrawnCharacters = 200_000;
</script>

<script lang="ts">
  import { textGlyphs } from "../../parts/layout/glyphs";
  import { markedLines } from "../layout/marked-lines";
  import { marksBetween } from "../layout/marks";
  import type { Colouring } from "../layout/measures";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import type { Editor } from "./editor.svelte";
  import ReadFirst from "./ReadFirst.svelte";
  import { shadeStyle } from "./shade-style";

  const { editor, colouring }: { editor: Editor; colouring: Colouring } = $props();

  const text = $derived(editor.text.sliceString(0, mostDrawnCharacters));
  const marks = $derived(marksBetween(editor.scores, colouring, 0, text.length).filter(({ stale }) => !stale));
  const hidden = /((?![\t\p{Join_Control}\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}])/u;
  const glyphsOf = (text: string) =>
    text.split(hidden).flatMap((part, index) => (index % 2 ? textGlyphs(part) : { kind: "text" as const, text: part }));
</script>

<p class="help"><ReadFirst {editor} /></p>
{#each markedLines(text, marks, editor.scores.region) as { stretches, breakShade }, line (line)}
  <p class="line" dir="auto">
    {#each stretches as { text, shade, inRegion }, index (index)}<span class={{ region: inRegion }}
        ><span class={shade && ["mark", shade]} style={shadeStyle(shade)}><Glyphs glyphs={glyphsOf(text)} /></span
        ></span
      >{/each}{#if breakShade}<span class={["mark hanging-break", breakShade]} style={shadeStyle(breakShade)}
        ><Glyphs glyphs={textGlyphs("\n")} /></span
      >{/if}
  </p>
{/each}

<style>
  .help {
    margin-bottom: 6px;
  }
  .line {
    --mark: var(--ink);
    min-height: 1.8em;
    font-size: 17px;
    line-height: 1.8;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 4;
  }
</style>
