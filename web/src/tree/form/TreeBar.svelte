<script lang="ts">
  import type { Snippet } from "svelte";
  import { placeholderNames } from "../../parts/form/prompts";
  import { treeFields } from "../request";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import CompareMenu, { type Comparison } from "../../parts/form/CompareMenu.svelte";
  import ConditionChips from "./ConditionChips.svelte";
  import ExactChip from "../../parts/form/ExactChip.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import NumberBox from "../../parts/form/NumberBox.svelte";
  import PlaceholderChips from "../../parts/form/PlaceholderChips.svelte";
  import { PromptEditors } from "../../parts/form/prompt-editors.svelte";
  import PromptList from "../../parts/form/PromptList.svelte";
  import RequestForm from "../../parts/form/RequestForm.svelte";
  import SearchOptions from "./SearchOptions.svelte";
  import type { TreeState } from "../state.svelte";

  interface Props {
    tab: TreeState;
    onreveal: (condition: number) => void;
    /** Stands at the far end of the row of conditions. */
    children: Snippet;
  }
  const { tab, onreveal, children }: Props = $props();

  const form = $derived(tab.form);
  const runner = $derived(tab.runner);
  const placeholders = $derived(placeholderNames(form));

  let modelPicker: ModelPicker;
  let options: SearchOptions;
  const editors = new PromptEditors();

  const comparisons = {
    prompt: "Starts as a copy of the last one.",
    words: "Puts a placeholder at the selection, to fill in turn.",
    table: "For words that go together, such as John and he.",
    chat: "Opens the options, where a conversation can also be compared with none.",
    model: "Runs each prompt on each model.",
    length: "A longer search can choose a different beginning.",
  };

  function compare(what: Comparison) {
    if (what === "prompt") void editors.addPrompt(form.prompt);
    else if (what === "words") void editors.addPlaceholder(form.vary, placeholders);
    else if (what === "table") void editors.addTable(form);
    else if (what === "chat") options.open();
    else if (what === "model") modelPicker.open();
    else form.length.push(Math.min(2 * Math.max(...form.length), treeFields.length.items.maximum));
  }
</script>

<RequestForm label="Search" busy={tab.busy} onrun={() => tab.run()} onstop={() => tab.stop()} end={children}>
  {#snippet request()}
    <PromptList
      bind:prompts={form.prompt}
      {editors}
      hint="{form.chat === 'off' ? 'Begin a sentence' : 'Write the user’s message'}, then press Ctrl+Enter"
      continued={form.chat === "off"}
      {placeholders}
    />
    <ModelPicker bind:this={modelPicker} catalog={tab.catalog} view="tree" bind:models={form.model} />
    <NumberBox label="Beams" help={treeFields.beams.description} range={treeFields.beams} bind:value={form.beams} />
    <div class="lengths">
      {#each form.length as length, index (index)}
        <NumberBox
          label="Length"
          help={treeFields.length.description}
          range={treeFields.length.items}
          bind:value={() => length, (value) => (form.length[index] = value)}
          onremove={form.length.length > 1 ? () => form.length.splice(index, 1) : undefined}
        />
      {/each}
    </div>
    <SearchOptions bind:this={options} bind:form={() => form, (changed) => (tab.form = changed)} />
  {/snippet}
  {#snippet conditions()}
    <ChatSummary {form} onedit={() => options.open()} />
    {#if tab.exact.length}<ExactChip tokens={tab.exactTokens} ondrop={() => (tab.exact = [])} />{/if}
    <PlaceholderChips names={placeholders} {editors} bind:vary={form.vary} bind:table={form.vary_table} />
    <ConditionChips conditions={runner.run?.conditions ?? []} {onreveal} />
    <CompareMenu offered={comparisons} onchoose={compare} />
  {/snippet}
</RequestForm>

<style>
  .lengths {
    display: grid;
    gap: 6px;
  }
</style>
