<script lang="ts" module>
  export type Comparison = "prompt" | "words" | "table" | "chat" | "model" | "length";
</script>

<script lang="ts">
  import Popover from "../view/Popover.svelte";
  import FileButton from "./FileButton.svelte";

  interface Props {
    /** What each comparison does in this view. */
    offered: Partial<Record<Comparison, string>>;
    onchoose: (what: Comparison) => void;
    /** Given while there are outputs that files can be compared with. */
    onfiles?: (files: File[]) => void;
  }
  const { offered, onchoose, onfiles }: Props = $props();

  const names: Record<Comparison, string> = {
    prompt: "Another prompt",
    words: "Other words in the prompt",
    table: "A table of values",
    chat: "Another system message, or examples",
    model: "Another model",
    length: "Another length",
  };
  let popover: Popover;

  function choose(what: Comparison) {
    popover.close();
    onchoose(what);
  }

  function compareWith(files: File[]) {
    popover.close();
    onfiles?.(files);
  }
</script>

<Popover bind:this={popover} kind="pill" label="Compare" width={350}>
  {#snippet face()}<span class="muted">+ Compare</span>{/snippet}
  <div>
    {#each Object.keys(offered) as Comparison[] as what (what)}
      <button type="button" class="choice" onclick={() => choose(what)}
        >{names[what]}<span class="help">{offered[what]}</span></button
      >
    {/each}
    {#if onfiles}
      <FileButton kind="choice" multiple onfiles={compareWith}>
        The outputs in a file<span class="help">Adds them to these, such as people’s own answers.</span>
      </FileButton>
    {/if}
  </div>
</Popover>
