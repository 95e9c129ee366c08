<script lang="ts">
  import { treeFields } from "../../api/tree-request";
  import type { TreeRequest } from "../../api/types";
  import Popover from "../../views/parts/Popover.svelte";
  import ChatOptions from "../ChatOptions.svelte";
  import OptionRow from "../OptionRow.svelte";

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
  {#snippet face()}
    <span class="muted">Options</span>{#if changed}<b>{changed}</b>{/if}
  {/snippet}
  <ChatOptions bind:form />
  {#each options as [name, label] (name)}
    <OptionRow {label} field={treeFields[name]} bind:value={form[name]} oninvalid={() => popover.open()} />
  {/each}
</Popover>

<style>
  b {
    font-weight: 500;
  }
</style>
