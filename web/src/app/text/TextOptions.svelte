<script lang="ts">
  import { scoreFields, type ScoreOptions } from "../../api/score-request";
  import Popover from "../../views/parts/Popover.svelte";
  import OptionRow from "../OptionRow.svelte";

  let { options = $bindable() }: { options: ScoreOptions } = $props();

  const rows = [
    ["start", "Start token"],
    ["words", "Words"],
    ["top", "Alternatives kept"],
    ["window", "Window"],
    ["stride", "Stride"],
    ["pll", "Masking"],
    ["neighbours", "Neighbouring sentences"],
    ["special", "Read special tokens"],
  ] as const;

  const changed = $derived(
    rows.filter(([name]) => options[name] !== scoreFields[name].default).length + (options.context ? 1 : 0),
  );
  const hasExactContext = $derived(options.prompt_token_ids.length > 0);
  const id = $props.id();
</script>

<Popover kind="box" label="Options" width={440}>
  {#snippet face()}
    <span class="muted">Options</span>{#if changed}<b>{changed}</b>{/if}
  {/snippet}
  <div>
    <label for={id}>Context</label>
    <p class="help" id="{id}-help">{scoreFields.context.description}</p>
    <textarea
      {id}
      class="box"
      dir="auto"
      aria-describedby="{id}-help"
      disabled={hasExactContext}
      placeholder={hasExactContext ? "The context is exact tokens. Read it as text to edit it." : ""}
      bind:value={options.context}
    ></textarea>
  </div>
  {#each rows as [name, label] (name)}
    <OptionRow {label} field={scoreFields[name]} bind:value={options[name]} />
  {/each}
</Popover>

<style>
  b,
  label {
    font-weight: 500;
  }
  textarea {
    display: block;
    width: 100%;
    height: 56px;
    margin-top: 6px;
    padding: 6px 8px;
    white-space: pre-wrap;
    resize: vertical;
  }
</style>
