<script lang="ts">
  import { tick } from "svelte";
  import { sampleFields } from "../request";
  import { textGlyphs } from "../../parts/layout/glyphs";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import PromptField from "../../parts/form/PromptField.svelte";

  let { stops = $bindable() }: { stops: string[] } = $props();

  const fields = $state<PromptField[]>([]);

  async function add() {
    stops = [...stops, ""];
    await tick();
    fields[stops.length - 1]?.focus();
  }
</script>

<div class="stops" role="group" aria-label="Stop strings">
  <p><b>Stop strings</b><span class="help">{sampleFields.stop.description}</span></p>
  {#each stops as stop, index (index)}
    <div class="stop">
      <PromptField
        bind:this={fields[index]}
        bind:value={() => stop, (text) => (stops = stops.with(index, text))}
        label="Stop string {index + 1}"
        hint="Enter types a line break"
        small
        continued={false}
        onremove={() => (stops = stops.toSpliced(index, 1))}
      />
      {#if /\s/.test(stop)}<span><Glyphs glyphs={textGlyphs(stop)} /></span>{/if}
    </div>
  {/each}
  <div>
    <button type="button" class="pill" onclick={add}>+ Add a stop string</button>
    {#if !stops.includes("\n")}
      <button type="button" class="pill" onclick={() => (stops = [...stops, "\n"])}>+ Stop at a line break</button>
    {/if}
  </div>
</div>

<style>
  .stops {
    display: grid;
    gap: 6px;
  }
  b {
    font-weight: 500;
  }
  .stop {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 112px;
    align-items: center;
    gap: 16px;
    overflow-wrap: anywhere;
  }
</style>
