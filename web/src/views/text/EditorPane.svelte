<!-- @component The editor, under what the model reads before the text. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { proseGlyphs, tokenGlyphs } from "../../layout/glyphs";
  import Glyphs from "../parts/Glyphs.svelte";
  import type { Editor } from "./editor.svelte";
  import "./editor.css";

  const { editor, whenEmpty }: { editor: Editor; whenEmpty: Snippet } = $props();

  const shownContext = 300;
  const isEmpty = $derived(editor.text.length === 0);
  const overview = $derived(editor.scores.models[0]?.overview);

  function hold(holder: HTMLElement) {
    holder.append(editor.view.dom);
    untrack(() => editor.view.focus());
  }
</script>

<div class={["text-pane", { isEmpty }]}>
  <p class="lead help">
    {#if overview?.start_tokens || overview?.context}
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
  </p>
  <div class="holder" {@attach hold}></div>
  {#if isEmpty}<div class="examples">{@render whenEmpty()}</div>{/if}
</div>

<style>
  .text-pane {
    /* Lines stay short enough to read on a wide screen. */
    --margin: max(40px, (100% - 760px) / 2);
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .isEmpty {
    overflow-y: auto;
  }
  .lead {
    flex: none;
    min-height: 42px;
    padding: 18px var(--margin) 6px;
  }
  .name {
    margin-right: 4px;
  }
  .holder {
    flex: 1;
    min-height: 0;
  }
  .isEmpty .holder {
    flex: 0 0 130px;
  }
  .examples {
    padding: 0 var(--margin) 24px;
  }
</style>
