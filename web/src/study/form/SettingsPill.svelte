<!-- @component Settings of a study in a popover. Its face names those that are set, and its button applies them. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Popover from "../../parts/view/Popover.svelte";

  interface Props {
    label: string;
    /** Names and values. Those with no value are not shown. */
    settings: Record<string, string>;
    onapply: () => void;
    children: Snippet;
  }
  const { label, settings, onapply, children }: Props = $props();

  const given = $derived(Object.entries(settings).filter(([, value]) => value));
  let popover: Popover;

  function apply() {
    popover.close();
    onapply();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.stopPropagation();
    apply();
  }
</script>

<Popover bind:this={popover} kind="pill" {label} width={460}>
  {#snippet face()}
    {#each given as [name, value] (name)}
      <span class="muted">{name}</span> <bdi>{value}</bdi>
    {:else}
      <span class="muted">+ {label}</span>
    {/each}
  {/snippet}
  <!-- svelte-ignore a11y_no_static_element_interactions (the key is that of its fields) -->
  <div class="fields" {onkeydown}>{@render children()}</div>
  <div><button type="button" class="box small" onclick={apply}>Apply</button></div>
</Popover>

<style>
  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  bdi {
    max-width: 220px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  bdi + span {
    margin-left: 6px;
  }
</style>
