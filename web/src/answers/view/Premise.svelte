<script lang="ts">
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import Glyphs from "../../parts/view/Glyphs.svelte";

  const { premise }: { premise: string } = $props();
</script>

{#if premise}<bdi><Glyphs glyphs={proseGlyphs(premise)} /></bdi>{:else}(empty){/if}

<style>
  bdi {
    color: var(--ink);
    overflow-wrap: anywhere;
  }
</style>
