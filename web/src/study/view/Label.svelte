<!-- @component A user's text as a label of the picture. -->
<script lang="ts">
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import Glyphs from "../../parts/view/Glyphs.svelte";

  const { text }: { text: string } = $props();
</script>

<bdi data-label><Glyphs glyphs={proseGlyphs(text)} /></bdi>

<style>
  bdi {
    overflow-wrap: anywhere;
  }
</style>
