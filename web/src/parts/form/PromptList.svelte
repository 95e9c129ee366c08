<script lang="ts">
  import type { PromptEditors } from "./prompt-editors.svelte";
  import PromptField from "./PromptField.svelte";

  interface Props {
    prompts: string[];
    editors: PromptEditors;
    hint: string;
    continued: boolean;
    placeholders: string[];
  }
  let { prompts = $bindable(), editors, hint, continued, placeholders }: Props = $props();

  const fields = $derived(editors.fields);
</script>

<div>
  {#each prompts as prompt, index (index)}
    <PromptField
      bind:this={fields[index]}
      bind:value={() => prompt, (text) => (prompts = prompts.with(index, text))}
      label={index ? `Prompt ${index + 1}` : "Prompt"}
      {hint}
      {continued}
      {placeholders}
      onremove={prompts.length > 1 ? () => (prompts = prompts.toSpliced(index, 1)) : undefined}
    />
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    gap: 6px;
    min-width: 0;
  }
</style>
