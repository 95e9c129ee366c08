<!-- @component How outputs become a graph. A change samples nothing anew. -->
<script lang="ts">
  import { sampleFields, type GraphOptions } from "../request";
  import Popover from "../../parts/view/Popover.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";

  const { options, onchange }: { options: GraphOptions; onchange: (change: Partial<GraphOptions>) => void } = $props();

  /** The slider runs from exact matches towards ever lower thresholds. */
  const steps = 20;
  const position = $derived(options.merge === "exact" ? 0 : Math.max(1, Math.round(steps * (1 - options.merge))));
  const meaning = $derived(
    options.merge === "exact"
      ? "Only equal words merge"
      : `Words merge if their similarity, from 0 to 1, is above ${options.merge}`,
  );
  const id = $props.id();
</script>

<label title={meaning}>
  Merge similar
  <input
    type="range"
    max={steps}
    value={position}
    aria-label="Merge similar"
    aria-valuetext={meaning}
    oninput={({ currentTarget: { valueAsNumber } }) =>
      onchange({ merge: valueAsNumber ? (steps - valueAsNumber) / steps : "exact" })}
  />
  <span class="value" aria-hidden="true">{options.merge}</span>
</label>

<Popover kind="menu" label="Splitting and merging" width={400}>
  {#snippet face()}Split by <b>{options.split}</b>{/snippet}
  <OptionRow
    label="Split by"
    field={sampleFields.split}
    bind:value={() => options.split, (split) => onchange({ split: split as GraphOptions["split"] })}
  />
  <OptionRow
    label="Outline"
    field={sampleFields.outline}
    bind:value={() => options.outline, (outline) => onchange({ outline: outline as GraphOptions["outline"] })}
  />
  <OptionRow
    label="Merge contrasts"
    field={sampleFields.merge_contrasts}
    bind:value={() => options.merge_contrasts, (merges) => onchange({ merge_contrasts: merges === true })}
  />
  <div class="text">
    <label for="{id}embedder">Embedder</label>
    <p class="help">{sampleFields.embedder.description} It is downloaded if need be.</p>
    <input
      id="{id}embedder"
      class="box small"
      spellcheck="false"
      value={options.embedder}
      onchange={({ currentTarget }) =>
        onchange({ embedder: currentTarget.value.trim() || sampleFields.embedder.default })}
    />
  </div>
  <div class="text">
    <label for="{id}stop-words">Stop words</label>
    <p class="help">
      Words such as “the”, which merge only if their neighbours are alike. Part them by spaces or commas.
    </p>
    <textarea
      id="{id}stop-words"
      class="box"
      rows="3"
      placeholder="The English list"
      dir="auto"
      spellcheck="false"
      value={options.stop_words}
      onchange={({ currentTarget }) => onchange({ stop_words: currentTarget.value })}
    ></textarea>
  </div>
</Popover>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    white-space: nowrap;
  }
  b,
  .value {
    color: var(--ink);
    font-weight: 500;
  }
  .value {
    width: 34px;
    margin-left: -4px;
  }
  .text {
    display: grid;
  }
  .text label {
    font-weight: 500;
  }
  .text p {
    margin-bottom: 4px;
  }
</style>
