<script lang="ts">
  import { measures, needsEntropy, scales } from "../layout/measures";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import ExactChip from "../../parts/form/ExactChip.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import type { TextState } from "../state.svelte";
  import TextOptions from "./TextOptions.svelte";

  const { tab }: { tab: TextState } = $props();

  const prose = $derived(tab.prose);
  let options: TextOptions;
</script>

<div class="bar">
  {#if prose.options.model.length > 1 && !prose.options.proofread}
    <p class="muted">Coloured by the difference between two models</p>
    <button class="pill" onclick={() => prose.chooseModels(prose.options.model.slice(0, 1))}>Stop comparing</button>
  {:else}
    <div class="box measures" role="radiogroup" aria-label="Measure">
      {#each measures as measure (measure)}
        {@const disabled = prose.lacksEntropy && needsEntropy(measure)}
        <label
          title={disabled
            ? "It needs the whole distribution, and a server gives only its likeliest tokens."
            : scales[measure].explanation}
        >
          <input
            type="radio"
            name="measure"
            value={measure}
            {disabled}
            checked={!prose.options.proofread && measure === prose.colouring.scale}
            onchange={() => prose.colourBy(measure)}
          />
          {scales[measure].label}
        </label>
      {/each}
      <span class="divider"></span>
      <label title="Underline mistakes, each with its correction">
        <input type="radio" name="measure" checked={prose.options.proofread} onchange={() => prose.proofread()} />
        Proofread
      </label>
    </div>
  {/if}
  {#if prose.exactTokens}
    {@const { count, withText } = prose.exactTokens}
    <ExactChip tokens={count} what={withText ? "Context and text" : "Context"} ondrop={() => prose.dropExactTokens()} />
  {:else}
    <ChatSummary form={prose.options} onedit={() => options.open()} />
  {/if}
  <span class="gap"></span>
  <ModelPicker
    view="text"
    catalog={prose.catalog}
    bind:models={() => prose.options.model, (models) => prose.chooseModels(models)}
  />
  <TextOptions
    bind:this={options}
    bind:options={() => prose.options, (changed) => (prose.options = changed)}
    onnamed={(model) => prose.catalog.find(model) ?? prose.allow([model])}
  >
    {#if prose.editor.text.lines > 1}
      <div>
        <button class="pill" title="Score each row of this CSV, TSV or JSON Lines" onclick={() => tab.readAsTable()}
          >Read as a table</button
        >
      </div>
    {/if}
  </TextOptions>
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 12px var(--gutter);
    border-bottom: 1px solid var(--rule);
    background: var(--panel);
  }
  .gap {
    flex: 1;
  }
  .measures {
    gap: 2px;
    padding: 0 3px;
  }
  .divider {
    height: 20px;
    margin: 0 2px;
    border-left: 1px solid var(--border);
  }
  label {
    position: relative;
    padding: 4px 9px;
    border-radius: 4px;
  }
  label:has(:disabled) {
    opacity: 0.45;
  }
  label:hover:has(:enabled:not(:checked)) {
    background: var(--tint);
  }
  label:has(:checked) {
    background: var(--ink);
    color: var(--paper);
  }
  label input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
  }
  input:enabled {
    cursor: pointer;
  }
</style>
