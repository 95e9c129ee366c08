<!-- @component Adds and removes the phrases, regular expressions and word lists that the user wants counted. -->
<script lang="ts">
  import type { OwnMeasures } from "../statistics";
  import Popover from "../../parts/view/Popover.svelte";
  import ListPicker from "../../parts/form/ListPicker.svelte";

  let { measures = $bindable() }: { measures: OwnMeasures } = $props();

  const kinds = ["phrase", "pattern"] as const;
  let text = $state("");
  let isPattern = $state(false);
  let popover: { close: () => void } | undefined = $state();

  function add(event: SubmitEvent) {
    event.preventDefault();
    if (!text.trim()) return;
    const kind = isPattern ? "pattern" : "phrase";
    measures = { ...measures, [kind]: [...measures[kind].filter((other) => other !== text), text] };
    text = "";
    popover?.close();
  }

  function remove(kind: (typeof kinds)[number], removed: string) {
    measures = { ...measures, [kind]: measures[kind].filter((other) => other !== removed) };
  }
</script>

<div class="measures">
  <Popover bind:this={popover} kind="pill" label="Count a phrase of your own" width={320}>
    {#snippet face()}<span class="muted">+ Phrase</span>{/snippet}
    <form onsubmit={add}>
      <!-- svelte-ignore a11y_autofocus -->
      <input class="box small" aria-label="What to count" dir="auto" spellcheck="false" autofocus bind:value={text} />
      <button class="pill">Count</button>
    </form>
    <label><input type="checkbox" bind:checked={isPattern} /> Regular expression</label>
    <p class="help">
      {isPattern
        ? "It is found anywhere in an output. Begin with (?i) to ignore case."
        : "Whole words, in any letter case. Put | between alternatives."}
    </p>
  </Popover>
  <ListPicker bind:lists={() => measures.list, (list) => (measures = { ...measures, list })} />
  {#each kinds as kind (kind)}
    {#each measures[kind] as own (own)}
      <button class="pill" aria-label="Remove {own}" onclick={() => remove(kind, own)}><bdi>{own}</bdi> ×</button>
    {/each}
  {/each}
</div>

<style>
  .measures,
  form {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
  .measures > :global(.pill) {
    max-width: 100%;
  }
  .box {
    flex: 1;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
