<!-- @component An import's conditions, each of which can be switched on and off. -->
<script lang="ts">
  import type { ImportSummary } from "../../api/types";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import Popover from "../../parts/view/Popover.svelte";
  import ConditionChecklist from "./ConditionChecklist.svelte";

  interface Props {
    groups: ImportSummary["groups"];
    /** The labels of a request that has not been answered yet, so that quick clicks add up. */
    wanted: string[];
    onchange: (only: string[]) => void;
  }
  const { groups, wanted, onchange }: Props = $props();

  /** More than would fit on about two lines go into a menu. */
  const fitAsChips = $derived(groups.reduce((sum, { label }) => sum + Math.min(label.length, 40) + 7, 0) <= 220);
  const mostChips = 16;
  const drawn = $derived(groups.filter((group) => group.chosen).map(({ label }) => label));
  const chosen = $derived(wanted.length ? wanted : drawn);
  const options = $derived(groups.map(({ label, outputs }) => ({ value: label, outputs, example: null })));

  function toggle(label: string) {
    const only = chosen.includes(label) ? chosen.filter((other) => other !== label) : [...chosen, label];
    if (only.length) onchange(only);
  }
</script>

{#if groups.length > 1}
  {#each groups.filter((group) => fitAsChips || (group.chosen && drawn.length <= mostChips)) as { label } (label)}
    <button class="pill" aria-pressed={chosen.includes(label)} onclick={() => toggle(label)}>
      <ConditionLabel {label} index={drawn.includes(label) ? drawn.indexOf(label) : null} />
    </button>
  {/each}
  {#if !fitAsChips}
    <Popover kind="pill" label="Conditions" width={520}>
      {#snippet face()}{drawn.length} of {groups.length.toLocaleString("en")} conditions{/snippet}
      <ConditionChecklist {options} {chosen} needsOne ontoggle={toggle} />
    </Popover>
  {/if}
{/if}

<style>
  button {
    max-width: 320px;
  }
  [aria-pressed="false"] {
    border-style: dashed;
    background: none;
    color: var(--muted);
  }
</style>
