<!-- @component What the model reads before the text. -->
<script lang="ts">
  import { proseGlyphs, tokenGlyphs } from "../../parts/layout/glyphs";
  import { conversationGlyphs } from "../layout/conversation";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import type { Editor } from "./editor.svelte";

  const { editor }: { editor: Editor } = $props();

  const shownContext = 300;
  const overview = $derived(editor.scores.models[0]?.overview);
</script>

{#if overview?.chat}
  <span class="name">Read first, not scored</span>
  <bdi><Glyphs glyphs={conversationGlyphs(overview.prompt_tokens, shownContext)} /></bdi>
{:else if overview?.start_tokens || overview?.context}
  {@const context = Array.from(overview.context)}
  <span class="name">Read first, not scored</span>
  {#each overview.prompt_tokens.slice(0, overview.start_tokens) as token, index (index)}
    <Glyphs glyphs={tokenGlyphs(token)} />
  {/each}
  <bdi
    >{context.length > shownContext ? "…" : ""}<Glyphs
      glyphs={proseGlyphs(context.slice(-shownContext).join(""))}
    /></bdi
  >
{/if}

<style>
  .name {
    margin-right: 4px;
  }
</style>
