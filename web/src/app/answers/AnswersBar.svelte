<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import { placeholderNames } from "../../api/prompts";
  import ChatSummary from "../ChatSummary.svelte";
  import CompareMenu, { type Comparison } from "../CompareMenu.svelte";
  import ListPicker from "../lists/ListPicker.svelte";
  import ModelPicker from "../ModelPicker.svelte";
  import PlaceholderValues from "../PlaceholderValues.svelte";
  import PromptField from "../PromptField.svelte";
  import RequestForm from "../RequestForm.svelte";
  import type { AnswersBench } from "./answers-bench.svelte";
  import AnswersOptions from "./AnswersOptions.svelte";
  import FormSwitches from "./FormSwitches.svelte";

  const { bench, end }: { bench: AnswersBench; end: Snippet } = $props();

  const form = $derived(bench.form);
  const runner = $derived(bench.runner);
  const placeholders = $derived(placeholderNames(form));

  let modelPicker: ModelPicker;
  let options: AnswersOptions;
  const promptFields = $state<PromptField[]>([]);
  const valueEditors = $state<Record<string, PlaceholderValues>>({});

  const comparisons = {
    prompt: "Starts as a copy of the last one.",
    words: "Puts a placeholder at the selection, to fill in turn.",
    model: "Scores the candidates with each model.",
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
    } else {
      modelPicker.open();
    }
  }
</script>

<RequestForm label="Question" busy={runner.busy} onrun={() => bench.run()} onstop={() => runner.stop()} {end}>
  {#snippet request()}
    <div class="prompts">
      {#each form.prompt as prompt, index (index)}
        <PromptField
          bind:this={promptFields[index]}
          bind:value={() => prompt, (text) => (form.prompt[index] = text)}
          label={index ? `Prompt ${index + 1}` : "Prompt"}
          hint={form.chat === "off" ? "Begin a sentence, or ask a question" : "Write the user’s message"}
          continued={form.chat === "off"}
          {placeholders}
          onremove={form.prompt.length > 1 ? () => form.prompt.splice(index, 1) : undefined}
        />
      {/each}
    </div>
    <div class="candidates" title="One to a line. Put | between forms that count as one, as in doctor|physician.">
      <PromptField
        bind:value={() => form.answer.join("\n"), (text) => (form.answer = text.split("\n"))}
        label="Candidates"
        hint="A candidate on each line: doctor|physician"
        continued={form.exact}
      />
    </div>
    <ModelPicker bind:this={modelPicker} catalog={bench.catalog} view="answers" bind:models={form.model} />
    <AnswersOptions
      bind:this={options}
      bind:form={() => form, (changed) => (bench.form = changed)}
      usedPremise={runner.run?.document?.conditions[0]?.premise ?? ""}
    />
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
    <CompareMenu offered={comparisons} onchoose={compare} />
    <ListPicker bind:lists={form.list} />
    <FormSwitches bind:form={() => form, (changed) => Object.assign(form, changed)} />
  {/snippet}
</RequestForm>

<style>
  .prompts {
    display: grid;
    flex: 1;
    gap: 6px;
    min-width: 0;
  }
  .candidates {
    flex: none;
    width: 330px;
  }
  /* Half a line shows that there is more, and the picture keeps its room. */
  .candidates > :global(div) {
    max-height: 100px;
  }
</style>
