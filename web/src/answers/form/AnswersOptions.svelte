<script lang="ts">
  import { answersFields, furtherNames } from "../request";
  import type { AnswersRequest } from "../../api/types";
  import Popover from "../../parts/view/Popover.svelte";
  import ChatOptions from "../../parts/form/ChatOptions.svelte";
  import EngineOptions from "../../parts/form/EngineOptions.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import OptionsFace from "../../parts/form/OptionsFace.svelte";
  import PromptField from "../../parts/form/PromptField.svelte";

  interface Props {
    form: AnswersRequest;
    /** The last run's, from which a premise of the user's own starts. */
    usedPremise: string;
  }
  let { form = $bindable(), usedPremise }: Props = $props();

  const changed = $derived(
    (["articles", "exact", "premise", "start", "special", ...furtherNames] as const).filter(
      (name) => form[name] !== answersFields[name].default,
    ).length,
  );
  /** An exact candidate takes no article, so each turns the other off. */
  const switches = [
    { name: "articles", other: "exact", label: "Also after a and an" },
    { name: "exact", other: "articles", label: "Exactly as typed" },
  ] as const;
  const sampling = [
    ["paths", "Texts to sample"],
    ["temperature", "Temperature"],
    ["top_k", "Top-k"],
    ["top_p", "Top-p"],
    ["min_p", "Min-p"],
    ["seed", "Seed"],
  ] as const;
  let popover: Popover;

  export function open() {
    popover.open();
  }
</script>

<Popover bind:this={popover} kind="box" label="Options" width={400}>
  {#snippet face()}<OptionsFace {changed} />{/snippet}
  {#each switches as { name, other, label } (name)}
    <OptionRow
      {label}
      field={answersFields[name]}
      bind:value={() => form[name], (on) => Object.assign(form, { [name]: on === true, [other]: false })}
    />
  {/each}
  <ChatOptions bind:form />
  <OptionRow
    label="Within"
    field={answersFields.within}
    whenEmpty="automatic"
    bind:value={form.within}
    oninvalid={open}
  />
  {#if form.within}
    {#each sampling as [name, label] (name)}
      <OptionRow {label} field={answersFields[name]} bind:value={form[name]} oninvalid={open} />
    {/each}
  {/if}
  <OptionRow label="Why" field={answersFields.why} bind:value={form.why} />
  {#if form.why}
    <PromptField
      label="Masked model"
      hint="No masked model, so words are left out"
      small
      continued={false}
      bind:value={form.masked_model}
    />
  {/if}
  <OptionRow
    label="Choose the premise"
    field={answersFields.premise}
    bind:value={() => form.premise !== null, (chosen) => (form.premise = chosen ? usedPremise : null)}
  />
  {#if form.premise !== null}
    <PromptField
      label="Premise"
      hint="Empty, so only the start of a text"
      small
      continued={form.chat === "off"}
      bind:value={() => form.premise ?? "", (text) => (form.premise = text)}
    />
  {/if}
  <OptionRow label="Start token" field={answersFields.start} bind:value={form.start} />
  <OptionRow label="Read special tokens" field={answersFields.special} bind:value={form.special} />
  <EngineOptions bind:engine={form.engine} bind:device={form.device} />
</Popover>
