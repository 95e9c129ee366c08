<script lang="ts">
  import type { Snippet } from "svelte";
  import { placeholderNames, valueColumns } from "../../parts/form/prompts";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import CompareMenu, { type Comparison } from "../../parts/form/CompareMenu.svelte";
  import ExactChip from "../../parts/form/ExactChip.svelte";
  import ListPicker from "../../parts/form/ListPicker.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import PlaceholderChips from "../../parts/form/PlaceholderChips.svelte";
  import { PromptEditors } from "../../parts/form/prompt-editors.svelte";
  import PromptList from "../../parts/form/PromptList.svelte";
  import PromptField from "../../parts/form/PromptField.svelte";
  import RequestForm from "../../parts/form/RequestForm.svelte";
  import { hasBlank } from "../request";
  import type { AnswersState } from "../state.svelte";
  import AnswersOptions from "./AnswersOptions.svelte";
  import StudyMenu from "../../study/form/StudyMenu.svelte";
  import { comparedIn } from "../../study/options";
  import VersusMenu from "./VersusMenu.svelte";

  const { tab, end }: { tab: AnswersState; end: Snippet } = $props();

  const form = $derived(tab.form);
  const runner = $derived(tab.runner);
  const blank = $derived(hasBlank(form));
  const marks = $derived(placeholderNames(form));
  const placeholders = $derived(marks.filter((name) => !blank || name !== "BLANK"));
  const columns = $derived(valueColumns(form, placeholders));
  const study = $derived(runner.run?.document?.study);

  let modelPicker: ModelPicker;
  let options: AnswersOptions;
  const editors = new PromptEditors();

  const comparisons = {
    prompt: "Starts as a copy of the last one.",
    words: "Puts a placeholder at the selection, to fill in turn.",
    table: "For words that go together, such as John and he.",
    chat: "Opens the options, where a conversation can also be compared with none.",
    model: "Scores the candidates with each model.",
  };

  function compare(what: Comparison) {
    if (what === "prompt") void editors.addPrompt(form.prompt);
    else if (what === "words") void editors.addPlaceholder(form.vary, placeholders);
    else if (what === "table") void editors.addTable(form);
    else if (what === "chat") options.open();
    else modelPicker.open();
  }
</script>

<RequestForm label="Question" busy={runner.busy} onrun={() => tab.run()} onstop={() => runner.stop()} {end}>
  {#snippet request()}
    <PromptList
      bind:prompts={form.prompt}
      {editors}
      hint={form.chat === "off"
        ? "Begin a sentence, ask a question, or put <BLANK> in a text"
        : "Write the user’s message"}
      continued={form.chat === "off" && !blank}
      placeholders={marks}
    />
    <div class="candidates" title="One to a line. Put | between forms that count as one, as in doctor|physician.">
      <PromptField
        bind:value={() => form.answer.join("\n"), (text) => (form.answer = text.split("\n"))}
        label="Candidates"
        hint={blank ? "Candidates, or none for the likeliest" : "A candidate on each line: doctor|physician"}
        continued={form.exact}
      />
    </div>
    <ModelPicker bind:this={modelPicker} catalog={tab.catalog} view="answers" masked={blank} bind:models={form.model} />
    <AnswersOptions
      bind:this={options}
      bind:form={() => form, (changed) => (tab.form = changed)}
      usedPremise={runner.run?.document?.conditions[0]?.premise ?? ""}
    />
  {/snippet}
  {#snippet conditions()}
    <ChatSummary {form} onedit={() => options.open()} />
    {#if tab.exact.length}<ExactChip tokens={tab.exactTokens} ondrop={() => (tab.exact = [])} />{/if}
    <PlaceholderChips names={placeholders} {editors} bind:vary={form.vary} bind:table={form.vary_table} />
    {#if columns.length || study || form.versus || form.why}
      <VersusMenu {form} onchange={(versus) => (form.versus = versus)} onapply={() => tab.applyStudy()} />
    {/if}
    {#if columns.length || study || (form.versus && !form.why)}
      <StudyMenu
        options={form}
        onchange={(change) => Object.assign(form, change)}
        {columns}
        compared={comparedIn([form])}
        {study}
        onapply={() => tab.applyStudy()}
      />
    {/if}
    <CompareMenu offered={comparisons} onchoose={compare} />
    <ListPicker bind:lists={form.list} />
  {/snippet}
</RequestForm>

<style>
  .candidates {
    flex: none;
    width: 330px;
  }
  /* Half a line shows that there is more, and the picture keeps its room. */
  .candidates > :global(div) {
    max-height: 78px;
  }
</style>
