<!-- @component Chat changes what the model reads, so its settings show while the options are closed. -->
<script lang="ts">
  import type { ChatSettings } from "../../api/types";
  import { proseGlyphs } from "../layout/glyphs";
  import Glyphs from "../view/Glyphs.svelte";

  const { form, onedit }: { form: ChatSettings; onedit: () => void } = $props();
</script>

{#if form.chat !== "off"}
  <button type="button" class="pill" title="Change the chat settings" onclick={onedit}>
    <b>Chat {form.chat}</b>
    {#each ["system", "prefill"] as const as name (name)}
      {#if form[name]}
        <span class="muted">{name}</span>
        <bdi><Glyphs glyphs={proseGlyphs(form[name].slice(0, 100))} /></bdi>
      {/if}
    {/each}
  </button>
{/if}

<style>
  b {
    font-weight: 600;
  }
  span {
    margin-left: 4px;
  }
  bdi {
    max-width: 200px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
