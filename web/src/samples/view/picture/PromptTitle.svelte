<!-- @component The prompt over a graph that has no form above it. -->
<script lang="ts">
  import { abridgedGlyphs, promptGlyphs } from "../../../parts/layout/prompt-glyphs";
  import type { SampleCondition } from "../../../api/types";
  import Glyphs from "../../../parts/view/Glyphs.svelte";

  /** `text` may be the condition's label, where it has no prompt. */
  const { text, condition }: { text: string; condition: SampleCondition | undefined } = $props();
</script>

<p dir="auto"><Glyphs glyphs={text === condition?.prompt ? promptGlyphs(condition) : abridgedGlyphs(text)} /></p>

<style>
  p {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
</style>
