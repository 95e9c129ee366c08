<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import { placeholderNames, valueColumns } from "../../parts/form/prompts";
  import { defaultRow, sampleFields, variedIn } from "../request";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import CompareMenu, { type Comparison } from "../../parts/form/CompareMenu.svelte";
  import ExactChip from "../../parts/form/ExactChip.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import NumberBox from "../../parts/form/NumberBox.svelte";
  import PlaceholderChips from "../../parts/form/PlaceholderChips.svelte";
  import { PromptEditors } from "../../parts/form/prompt-editors.svelte";
  import PromptField from "../../parts/form/PromptField.svelte";
  import RequestForm from "../../parts/form/RequestForm.svelte";
  import { moreOutputs } from "../sampling";
  import type { SamplesState } from "../state.svelte";
  import SamplingOptions from "./SamplingOptions.svelte";
  import { chatTextsOf } from "../../parts/form/conversations";
  import StudyMenu from "../../study/form/StudyMenu.svelte";
  import { comparedIn } from "../../study/options";
  import type { SampleStudy } from "../study-options";
  import OutcomeMenu from "./OutcomeMenu.svelte";

  const { tab, children }: { tab: SamplesState; children: Snippet } = $props();

  const { form, runner } = $derived(tab);
  const placeholders = $derived(placeholderNames(variedIn(form, form.rows)));
  const columns = $derived(valueColumns(form, placeholders));
  const study = $derived(tab.drawing?.document.study);
  const labelled = $derived(tab.drawing?.document.conditions ?? runner.run?.arriving ?? []);

  /** More would push the picture out of sight. */
  const mostChips = 16;
  const editors = new PromptEditors();
  const modelPickers = $state<ModelPicker[]>([]);
  const options = $state<SamplingOptions[]>([]);

  const comparisons = {
    prompt: "A copy of the last one, with its own model and settings.",
    words: "Puts a placeholder at the selection, to fill in turn.",
    table: "For words that go together, such as John and he.",
    chat: "Opens the options, where a conversation can also be compared with none.",
    model: "The last prompt again, on a model that you choose.",
  };

  const changeStudy = (change: Partial<SampleStudy>) => Object.assign(form.study, change);

  async function compare(what: Comparison) {
    if (what === "words") return editors.addPlaceholder(form.vary, placeholders);
    if (what === "table") return editors.addTable(form);
    if (what === "chat") return options.at(-1)?.open();
    const added = form.rows.push($state.snapshot(form.rows.at(-1)) ?? defaultRow()) - 1;
    await tick();
    if (what === "model") modelPickers[added]?.open();
    else editors.fields[added]?.focus();
  }
</script>

<RequestForm label="Sampling" busy={runner.busy} onrun={() => tab.run()} onstop={() => runner.stop()} end={children}>
  {#snippet request()}
    <div class="rows">
      {#each form.rows as row, index (index)}
        <div class="row" role="group" aria-label="Request {index + 1}">
          <PromptField
            bind:this={editors.fields[index]}
            bind:value={row.prompt}
            label={index ? `Prompt ${index + 1}` : "Prompt"}
            hint="Write a prompt, then press Ctrl+Enter"
            continued={row.chat !== "on"}
            {placeholders}
            onremove={form.rows.length > 1 ? () => form.rows.splice(index, 1) : undefined}
          />
          <ModelPicker bind:this={modelPickers[index]} catalog={tab.catalog} view="samples" bind:models={row.model} />
          <NumberBox
            label="Temperature"
            help="1 samples the model’s own distribution, lower values favour likely tokens, and 0 takes the likeliest."
            range={sampleFields.temperature.items}
            fractional
            bind:value={row.temperature}
          />
          <SamplingOptions
            bind:this={options[index]}
            bind:row={() => row, (changed) => (form.rows[index] = changed)}
            bind:seed={form.seed}
            bind:engine={form.engine}
            bind:device={form.device}
            lastSeed={tab.sampled?.seed}
          />
        </div>
      {/each}
    </div>
    <NumberBox
      label="Samples"
      help={sampleFields.count.description}
      range={sampleFields.count}
      bind:value={form.count}
    />
  {/snippet}
  {#snippet conditions()}
    {#each form.rows as row, index (index)}
      {#if row.chat === "on" || chatTextsOf(row).length}
        <ChatSummary form={row} onedit={() => options[index]?.open()} />
      {/if}
    {/each}
    {#if tab.exact.length}<ExactChip tokens={tab.exactTokens} ondrop={() => (tab.exact = [])} />{/if}
    <PlaceholderChips names={placeholders} {editors} bind:vary={form.vary} bind:table={form.vary_table} />
    {#if labelled.length > 1 && labelled.length <= mostChips && !(study && tab.display.study.summary)}
      {#each labelled as { label }, index (index)}
        <span class="pill chip"><ConditionLabel {label} {index} /></span>
      {/each}
    {/if}
    <OutcomeMenu options={form.study} onchange={changeStudy} {columns} onapply={() => tab.applyStudy()} />
    {#if columns.length || study}
      <StudyMenu
        options={form.study}
        onchange={changeStudy}
        {columns}
        compared={comparedIn(form.rows)}
        {study}
        onapply={() => tab.applyStudy()}
      />
    {/if}
    <CompareMenu
      offered={comparisons}
      onchoose={compare}
      onfiles={tab.drawing && !runner.busy ? (files) => tab.openFiles(files, { adding: true }) : undefined}
    />
    {#if tab.drawing && tab.sampled && tab.sampled.count < sampleFields.count.maximum}
      <button
        type="button"
        class="pill"
        title="Keep these outputs, and add to each condition"
        disabled={runner.busy}
        onclick={() => tab.sampleMore()}>{moreOutputs} more</button
      >
    {/if}
  {/snippet}
</RequestForm>

<style>
  .rows {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) auto auto auto;
    align-items: start;
    gap: 6px 8px;
    min-width: 0;
  }
  .row {
    display: contents;
  }
  .row > :global(button.box) {
    justify-content: space-between;
  }
  .chip {
    max-width: 320px;
  }
</style>
