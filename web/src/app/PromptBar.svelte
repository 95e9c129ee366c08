<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import { placeholderNames } from "../api/prompts";
  import { treeFields } from "../api/tree-request";
  import ChatSummary from "./ChatSummary.svelte";
  import CompareMenu, { type Comparison } from "./CompareMenu.svelte";
  import ConditionChips from "./ConditionChips.svelte";
  import ModelPicker from "./ModelPicker.svelte";
  import NumberBox from "./NumberBox.svelte";
  import PlaceholderValues from "./PlaceholderValues.svelte";
  import PromptField from "./PromptField.svelte";
  import RequestForm from "./RequestForm.svelte";
  import SearchOptions from "./SearchOptions.svelte";
  import type { Workbench } from "./workbench.svelte";

  interface Props {
    workbench: Workbench;
    onreveal: (condition: number) => void;
    /** Stands at the far end of the row of conditions. */
    children: Snippet;
  }
  const { workbench, onreveal, children }: Props = $props();

  const form = $derived(workbench.form);
  const runner = $derived(workbench.runner);
  const placeholders = $derived(placeholderNames(form));

  let modelPicker: ModelPicker;
  let options: SearchOptions;
  const promptFields = $state<PromptField[]>([]);
  const valueEditors = $state<Record<string, PlaceholderValues>>({});

  const comparisons = {
    prompt: "Starts as a copy of the last one.",
    words: "Puts a placeholder at the selection, to fill in turn.",
    model: "Runs each prompt on each model.",
    length: "A longer search can choose a different beginning.",
  };

  async function compare(what: Comparison) {
    if (what === "prompt") {
      form.prompt.push(form.prompt.at(-1) ?? "");
      await tick();
      promptFields[form.prompt.length - 1]?.focus();
    } else if (what === "words") {
      let name = "PH";
      for (let number = 2; placeholders.includes(name); number++) name = `PH${number}`;
      form.vary[name] = [promptFields[0]?.replaceSelection(`<${name}>`) ?? "", ""];
      await tick();
      valueEditors[name]?.open();
    } else if (what === "model") {
      modelPicker.open();
    } else {
      form.length.push(Math.min(2 * Math.max(...form.length), treeFields.length.items.maximum));
    }
  }
</script>

<RequestForm
  label="Search"
  busy={workbench.busy}
  onrun={() => workbench.run()}
  onstop={() => workbench.stop()}
  end={children}
>
  {#snippet request()}
    <div class="prompts">
      {#each form.prompt as prompt, index (index)}
        <PromptField
          bind:this={promptFields[index]}
          bind:value={() => prompt, (text) => (form.prompt[index] = text)}
          label={index ? `Prompt ${index + 1}` : "Prompt"}
          hint="{form.chat === 'off' ? 'Begin a sentence' : 'Write the user’s message'}, then press Ctrl+Enter"
          continued={form.chat === "off"}
          {placeholders}
          onremove={form.prompt.length > 1 ? () => form.prompt.splice(index, 1) : undefined}
        />
      {/each}
    </div>
    <ModelPicker bind:this={modelPicker} catalog={workbench.catalog} view="tree" bind:models={form.model} />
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
    <SearchOptions bind:this={options} bind:form={() => form, (changed) => (workbench.form = changed)} />
  {/snippet}
  {#snippet conditions()}
    <ChatSummary {form} onedit={() => options.open()} />
    {#each placeholders as name (name)}
      <PlaceholderValues
        bind:this={valueEditors[name]}
        {name}
        bind:values={() => form.vary[name] ?? [], (values) => (form.vary[name] = values)}
      />
    {/each}
    <ConditionChips conditions={runner.run?.conditions ?? []} {onreveal} />
    <CompareMenu offered={comparisons} onchoose={compare} />
  {/snippet}
</RequestForm>

<style>
  .prompts,
  .lengths {
    display: grid;
    gap: 6px;
  }
  .prompts {
    flex: 1;
    min-width: 0;
  }
</style>
