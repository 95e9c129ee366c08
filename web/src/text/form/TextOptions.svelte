<script lang="ts">
  import type { Snippet } from "svelte";
  import { scoreFields, type ScoreOptions } from "../request";
  import Popover from "../../parts/view/Popover.svelte";
  import ChatOptions from "../../parts/form/ChatOptions.svelte";
  import EngineOptions from "../../parts/form/EngineOptions.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import OptionsFace from "../../parts/form/OptionsFace.svelte";
  import { withOwnWords } from "../own-words";
  import ProofOptions from "./ProofOptions.svelte";

  interface Props {
    options: ScoreOptions;
    /** A table's column of contexts takes the place of the one context. The editor has none, not even an empty name. */
    contextColumn?: string;
    /** Hears of a masked model that the user typed. */
    onnamed?: (model: string) => void;
    /** Stands before the options. */
    children?: Snippet;
  }
  let { options = $bindable(), contextColumn, onnamed, children }: Props = $props();

  const rows = [
    ["no_space", "No space after the context"],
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
    rows.filter(([name]) => options[name] !== scoreFields[name].default).length +
      (options.context && !contextColumn ? 1 : 0) +
      (options.proofread && contextColumn !== undefined ? 1 : 0) +
      (options.proofread && options.masked_model !== scoreFields.masked_model.default ? 1 : 0),
  );
  const hasExactContext = $derived(options.prompt_token_ids.length > 0);
  const contextInstead = $derived.by(() => {
    if (contextColumn) return `Each row has its own, in the column ${contextColumn}.`;
    return hasExactContext ? "The context is exact tokens. Read it as text to edit it, or to use chat." : "";
  });
  const id = $props.id();
  let popover: Popover;

  export function open() {
    popover.open();
  }
</script>

<Popover bind:this={popover} kind="box" label="Options" width={440}>
  {#snippet face()}<OptionsFace {changed} />{/snippet}
  {@render children?.()}
  {#if contextColumn !== undefined}
    <OptionRow
      label="Proofread"
      field={scoreFields.proofread}
      bind:value={
        () => options.proofread,
        (proofread) => Object.assign(options, { proofread, dictionary: withOwnWords(options.dictionary) })
      }
    />
    {#if options.proofread}<OptionRow
        label="Caution"
        field={scoreFields.caution}
        bind:value={options.caution}
        oninvalid={open}
      />{/if}
  {/if}
  {#if options.proofread}<ProofOptions bind:options {onnamed} />{/if}
  <div>
    <label for={id}>Context</label>
    <p class="help" id="{id}-help">{scoreFields.context.description}</p>
    <textarea
      {id}
      class="box"
      dir="auto"
      aria-describedby="{id}-help"
      disabled={contextInstead !== ""}
      placeholder={contextInstead}
      bind:value={() => (contextInstead ? "" : options.context), (context) => (options.context = context)}
    ></textarea>
  </div>
  {#if !hasExactContext}
    <ChatOptions
      bind:form={() => options, (chat) => Object.assign(options, chat)}
      help={scoreFields.chat.description}
      compares={contextColumn !== undefined}
    />
  {/if}
  {#each rows as [name, label] (name)}
    <OptionRow {label} field={scoreFields[name]} bind:value={options[name]} oninvalid={open} />
  {/each}
  <EngineOptions bind:engine={options.engine} bind:device={options.device} />
</Popover>

<style>
  label {
    font-weight: 500;
  }
  textarea {
    width: 100%;
    margin-top: 6px;
  }
</style>
