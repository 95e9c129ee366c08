<!-- @component Chooses the model and the measure that colour a recorded text. -->
<script lang="ts">
  import type { ScoreCondition } from "../../api/types";
  import { scales } from "../layout/measures";
  import {
    chosenConditions,
    colouringOf,
    possibleMeasures,
    readingsOf,
    type ColourSettings,
  } from "./recorded-text.svelte";

  interface Props {
    /** A condition for each model. */
    text: ScoreCondition[];
    settings: ColourSettings;
    onchange: (change: Partial<ColourSettings>) => void;
  }
  const { text, settings, onchange }: Props = $props();

  const readings = $derived(readingsOf(text));
  const conditions = $derived(chosenConditions(text, settings.reading));
  const { scale } = $derived(colouringOf(conditions, settings));
</script>

{#if readings.length > 1}
  <select
    class="box small"
    aria-label="Model that colours the text"
    bind:value={
      () => (settings.reading in readings ? settings.reading : 0), (reading) => onchange({ reading, threshold: 0 })
    }
  >
    {#each readings as { name }, index (index)}<option value={index}>{name}</option>{/each}
  </select>
{/if}
{#if scale !== "difference"}
  <select
    class="box small"
    aria-label="Measure"
    bind:value={() => scale, (measure) => onchange({ measure, threshold: 0 })}
  >
    {#each possibleMeasures(conditions) as measure (measure)}<option value={measure}>{scales[measure].label}</option
      >{/each}
  </select>
{/if}

<style>
  select {
    max-width: 260px;
    color: var(--ink);
    text-overflow: ellipsis;
  }
</style>
