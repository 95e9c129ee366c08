<script lang="ts">
  import { treeFields } from "../request";
  import type { TreeRequest } from "../../api/types";
  import Popover from "../../parts/view/Popover.svelte";
  import ChatOptions from "../../parts/form/ChatOptions.svelte";
  import EngineOptions from "../../parts/form/EngineOptions.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import OptionsFace from "../../parts/form/OptionsFace.svelte";

  let { form = $bindable() }: { form: TreeRequest } = $props();

  const options = [
    ["length_penalty", "Length penalty"],
    ["early_stopping", "Early stopping"],
    ["no_repeat_ngram", "No repeated n-grams"],
    ["top", "Alternatives kept"],
    ["start", "Start token"],
    ["special", "Read special tokens"],
  ] as const;

  const changed = $derived(options.filter(([name]) => form[name] !== treeFields[name].default).length);
  let popover: Popover;

  export function open() {
    popover.open();
  }
</script>

<Popover bind:this={popover} kind="box" label="Options" width={400}>
  {#snippet face()}<OptionsFace {changed} />{/snippet}
  <ChatOptions bind:form />
  {#each options as [name, label] (name)}
    <OptionRow {label} field={treeFields[name]} bind:value={form[name]} oninvalid={() => popover.open()} />
  {/each}
  <EngineOptions bind:engine={form.engine} bind:device={form.device} />
</Popover>
