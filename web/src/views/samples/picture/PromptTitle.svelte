<!-- @component The prompt over a graph that has no form above it. -->
<script lang="ts">
  import { proseGlyphs } from "../../../layout/glyphs";
  import Glyphs from "../../parts/Glyphs.svelte";

  const { prompt }: { prompt: string } = $props();

  const longest = 300;
  const characters = $derived(Array.from(prompt));
  /** The outputs follow the end of a text, so that is the part to keep. */
  const ending = $derived(characters.length > longest ? `…${characters.slice(-longest).join("")}` : prompt);
</script>

<p dir="auto"><Glyphs glyphs={proseGlyphs(ending)} /></p>

<style>
  p {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
</style>
