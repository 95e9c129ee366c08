<!-- @component Chat changes what the model reads, so its settings show while the options are closed. -->
<script lang="ts">
  import type { ChatSettings } from "../../api/types";
  import { proseGlyphs } from "../layout/glyphs";
  import Glyphs from "../view/Glyphs.svelte";
  import { counted } from "../layout/numbers";
  import { conversationsOf, systemsOf } from "./conversations";

  const { form, onedit }: { form: ChatSettings; onedit: () => void } = $props();

  const systems = $derived(systemsOf(form));
  const conversations = $derived(conversationsOf(form));
  const written = $derived(conversations.filter((turns) => turns.length));
  const texts = $derived({
    system: systems.length > 1 ? `${systems.length} to compare` : systems[0],
    conversation:
      written[0] &&
      (written.length > 1 ? `${written.length} to compare` : counted(written[0].length, "turn")) +
        (written.length < conversations.length ? ", and without" : ""),
    prefill: form.prefill,
  });
</script>

{#if form.chat !== "off"}
  <button type="button" class="pill" title="Change the chat settings" onclick={onedit}>
    <b>Chat {form.chat}</b>
    {#each Object.entries(texts) as [name, text] (name)}
      {#if text}
        <span class="muted">{name}</span>
        <bdi><Glyphs glyphs={proseGlyphs(text.slice(0, 100))} /></bdi>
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
