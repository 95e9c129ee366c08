<script lang="ts">
  import { treeFields } from "../api/tree-request";
  import type { TreeRequest } from "../api/types";
  import Popover from "../views/parts/Popover.svelte";
  import ChatOptions from "./ChatOptions.svelte";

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
  const id = $props.id();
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
    {@const field = treeFields[name]}
    {@const shared = { id: id + name, "aria-describedby": `${id}${name}-help` }}
    <div class="option">
      <label for={shared.id}>{label}</label>
      {#if "enum" in field}
        <select {...shared} class="box small" bind:value={form[name]}>
          {#each field.enum as value (value)}<option>{value}</option>{/each}
        </select>
      {:else if name === "special"}
        <input {...shared} type="checkbox" bind:checked={form[name]} />
      {:else}
        <!-- The browser can only point at an invalid field that is showing. -->
        <input
          {...shared}
          class="box small"
          type="number"
          required
          step={field.type === "integer" ? 1 : "any"}
          min={"minimum" in field ? field.minimum : undefined}
          max={"maximum" in field ? field.maximum : undefined}
          bind:value={form[name]}
          oninvalid={() => popover.open()}
        />
      {/if}
      <p class="help" id={shared["aria-describedby"]}>{field.description}</p>
    </div>
  {/each}
</Popover>

<style>
  b,
  label {
    font-weight: 500;
  }
  .option {
    display: grid;
    grid-template-columns: 1fr 100px;
    align-items: start;
    column-gap: 16px;
  }
  .option > :is(input, select) {
    grid-area: 1 / 2 / 3;
    justify-self: end;
  }
  .box {
    width: 100%;
  }
</style>
