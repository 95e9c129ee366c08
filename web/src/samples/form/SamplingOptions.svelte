<script lang="ts">
  import { sampleFields, type PromptRow, type SampleForm } from "../request";
  import Popover from "../../parts/view/Popover.svelte";
  import ChatOptions from "../../parts/form/ChatOptions.svelte";
  import EngineOptions from "../../parts/form/EngineOptions.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import OptionsFace from "../../parts/form/OptionsFace.svelte";
  import StopStrings from "./StopStrings.svelte";

  interface Props {
    row: PromptRow;
    seed: number | null;
    lastSeed: number | undefined;
    /** These two are for all prompts. */
    engine: SampleForm["engine"];
    device: string;
  }
  let { row = $bindable(), seed = $bindable(), lastSeed, engine = $bindable(), device = $bindable() }: Props = $props();

  const sampling = [
    ["length", "Length"],
    ["top_k", "Top-k"],
    ["top_p", "Top-p"],
    ["min_p", "Min-p"],
  ] as const;
  const reading = [
    ["start", "Start token"],
    ["special", "Read special tokens"],
  ] as const;

  const changed = $derived(
    [...sampling, ...reading, ["chat"] as const].filter(([name]) => row[name] !== sampleFields[name].default).length +
      Number(row.stop.some(Boolean)) +
      Number(seed !== null),
  );
  const seedField = $derived({
    ...sampleFields.seed,
    description:
      "For all prompts. The same seed gives the same outputs." +
      (lastSeed === undefined ? "" : ` The last run’s was ${lastSeed}.`),
  });
  let popover: Popover;

  export function open() {
    popover.open();
  }
</script>

<Popover bind:this={popover} kind="box" label="Options" width={780}>
  {#snippet face()}<OptionsFace {changed} />{/snippet}
  <div class="columns">
    <div>
      {#each sampling as [name, label] (name)}
        <OptionRow
          {label}
          field={sampleFields[name]}
          whenEmpty={name === "length" ? "automatic" : undefined}
          bind:value={row[name]}
          oninvalid={open}
        />
      {/each}
      <OptionRow label="Seed" field={seedField} whenEmpty="random" bind:value={seed} oninvalid={open} />
      <StopStrings bind:stops={row.stop} />
      {#each reading as [name, label] (name)}
        <OptionRow {label} field={sampleFields[name]} bind:value={row[name]} />
      {/each}
    </div>
    <div>
      <ChatOptions bind:form={() => row, (chat) => (row = { ...row, ...chat })} />
      <EngineOptions bind:engine bind:device />
    </div>
  </div>
</Popover>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 28px;
  }
  .columns > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 10px;
  }
</style>
