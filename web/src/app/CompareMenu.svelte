<script lang="ts" module>
  export type Comparison = "prompt" | "words" | "model" | "length";
</script>

<script lang="ts">
  import Popover from "../views/parts/Popover.svelte";

  interface Props {
    /** What each comparison does in this view. */
    offered: Partial<Record<Comparison, string>>;
    onchoose: (what: Comparison) => void;
  }
  const { offered, onchoose }: Props = $props();

  const names: Record<Comparison, string> = {
    prompt: "Another prompt",
    words: "Other words in the prompt",
    model: "Another model",
    length: "Another length",
  };
  let popover: Popover;

  function choose(what: Comparison) {
    popover.close();
    onchoose(what);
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
  </div>
</Popover>
