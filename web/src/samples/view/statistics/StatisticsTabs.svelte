<!-- @component One kind of statistics at a time. The height is fixed, so the list below stays put when they arrive. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { mostReadableConditions } from "../../drawing";
  import type { Statistics } from "../../statistics";
  import type { SampleCondition } from "../../../api/types";
  import { sharePictureSettings } from "../../../parts/view/picture-settings.svelte";
  import type { SampleSelection } from "../selection.svelte";
  import ComparisonPanel from "./ComparisonPanel.svelte";
  import DiversityPanel from "./DiversityPanel.svelte";
  import ModesPanel from "./ModesPanel.svelte";
  import PhrasesPanel from "./PhrasesPanel.svelte";

  interface Props {
    statistics: Statistics | null;
    conditions: SampleCondition[];
    selection: SampleSelection;
    busy: boolean;
    hasPairTests: boolean;
    status?: Snippet;
    measures?: Snippet;
  }
  const { statistics, conditions, selection, busy, hasPairTests, status, measures }: Props = $props();

  const tabs = ["Phrases", "Is it real?", "Diversity", "Modes"] as const;
  type Tab = (typeof tabs)[number] | null;
  const start = sharePictureSettings((): { statistic: Tab } => ({ statistic: open }));
  // A study's items would each have a bar under every phrase.
  const first = untrack(() => (hasPairTests || conditions.length <= mostReadableConditions ? "Phrases" : null));
  let open = $state<Tab>(start.statistic === undefined ? first : start.statistic);
</script>

<section aria-label="Statistics" aria-busy={busy}>
  <div class="tabs">
    {#each tabs as tab (tab)}
      <button
        aria-expanded={tab === open}
        title={tab === open ? "Fold away" : undefined}
        onclick={() => (open = tab === open ? null : tab)}>{tab}</button
      >
    {/each}
  </div>
  {#key open}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <div class="panel" hidden={!open} tabindex="0">
      {#if open === "Phrases" && measures}<div class="measures">{@render measures()}</div>{/if}
      <div aria-live="polite">{@render status?.()}</div>
      {#if statistics}
        {#if open === "Phrases"}
          <PhrasesPanel {statistics} {conditions} {selection} />
        {:else if open === "Diversity"}
          <DiversityPanel conditions={statistics.conditions} {selection} />
        {:else if open === "Is it real?" && !hasPairTests}
          <p class="muted">
            These conditions are the items of a study. Its Summary tests the differences, paired by item.
          </p>
        {:else if open}
          {#if !statistics.method.embedder}
            <p class="help">Tests and modes rest on words alone here, not on meaning.</p>
          {/if}
          {#if open === "Modes"}
            <ModesPanel {statistics} {conditions} {selection} />
          {:else}
            <ComparisonPanel {statistics} {conditions} {selection} />
          {/if}
        {/if}
      {/if}
    </div>
  {/key}
</section>

<style>
  .tabs {
    display: flex;
    justify-content: space-between;
    margin-top: 8px;
    border-bottom: 1px solid var(--rule);
  }
  .tabs button {
    padding: 6px 0;
    color: var(--muted);
    white-space: nowrap;
  }
  .tabs button:hover,
  .tabs [aria-expanded="true"] {
    color: var(--ink);
  }
  .tabs [aria-expanded="true"] {
    box-shadow: 0 2px var(--ink);
  }
  .panel {
    height: clamp(200px, 100vh - 540px, 640px);
    margin: 2px calc(-1 * var(--gutter)) 0;
    padding: 0 var(--gutter) 10px;
    overflow: hidden auto;
    border-bottom: 1px solid var(--rule);
    outline-offset: -2px;
    scrollbar-width: thin;
    /* A shadow at the foot, which a cover that scrolls with the content hides at the end. */
    background:
      linear-gradient(transparent, var(--paper) 40%) bottom / 100% 24px no-repeat local,
      linear-gradient(transparent, var(--tint)) bottom / 100% 12px no-repeat;
  }
  /* With no list of outputs to leave room for. */
  :global(.statistics-alone) .panel {
    height: auto;
    border-bottom: 0;
    background: none;
  }
  .measures,
  .panel > :global(p) {
    margin-top: 8px;
    overflow-wrap: anywhere;
  }
  section .panel :global(h2.section) {
    margin: 10px 0 2px;
  }
  .panel > :global(h2 + p) {
    margin-top: 0;
  }
</style>
