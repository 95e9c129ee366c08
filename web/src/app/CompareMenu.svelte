<script lang="ts" module>
  export type Comparison = "prompt" | "words" | "model" | "length";
</script>

<script lang="ts">
  import Popover from "../views/parts/Popover.svelte";

  const { onchoose }: { onchoose: (what: Comparison) => void } = $props();

  const choices: { what: Comparison; name: string; help: string }[] = [
    { what: "prompt", name: "Another prompt", help: "Starts as a copy of the last one." },
    { what: "words", name: "Other words in the prompt", help: "Puts a placeholder at the selection, to fill in turn." },
    { what: "model", name: "Another model", help: "Runs each prompt on each model." },
    { what: "length", name: "Another length", help: "A longer search can choose a different beginning." },
  ];
  let popover: Popover;

  function choose(what: Comparison) {
    popover.close();
    onchoose(what);
  }
</script>

<Popover bind:this={popover} kind="pill" label="Compare" width={350}>
  {#snippet face()}<span class="muted">+ Compare</span>{/snippet}
  <div>
    {#each choices as { what, name, help } (what)}
      <button type="button" class="choice" onclick={() => choose(what)}>{name}<span class="help">{help}</span></button>
    {/each}
  </div>
</Popover>
