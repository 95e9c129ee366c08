<!-- @component What the page as a whole has to say: failed or diverted saves, and files or addresses that would not open. -->
<script lang="ts">
  import Notice from "../parts/notices/Notice.svelte";
  import type { Router } from "./router.svelte";
  import { failedSavings } from "../parts/state/saving.svelte";

  const { router }: { router: Router } = $props();

  const entry = $derived(router.current?.journal.entry);
  const failed = $derived([...failedSavings]);
</script>

<svelte:window onbeforeunload={(event) => failed.length && event.preventDefault()} />

{#if failed.length}
  <Notice kind="error">
    <p><b>Not saved</b> {failed.at(-1)?.problem} Your work stays here until you close or reload the page.</p>
    <button
      class="pill"
      disabled={failed.every(({ state }) => state === "saving")}
      onclick={() => failed.forEach((saving) => saving.request())}>Save again</button
    >
    <button class="pill" onclick={() => failedSavings.clear()}>Dismiss</button>
  </Notice>
{/if}
{#if entry?.copyOf}
  <Notice kind="warning">
    <p><b>Both are kept</b> This run was also changed elsewhere, so your changes here go into a copy.</p>
    <button class="pill" onclick={() => router.openRun({ id: entry.copyOf ?? "", version: Infinity })}
      >Open the other</button
    >
    <button class="pill" onclick={() => (entry.copyOf = null)}>Dismiss</button>
  </Notice>
{/if}
{#if entry?.deleted && !entry.isStored}
  <Notice kind="warning">
    <p><b>Not saved</b> This run was deleted from the history.</p>
    <button class="pill" onclick={() => entry.saveAsNew()}>Save as a new run</button>
  </Notice>
{/if}
{#if entry?.origin && "run" in entry.origin}
  {@const { run, version } = entry.origin}
  <Notice>
    <p><b>Version {version}</b> of this run. Changing it makes a new run.</p>
    <button class="pill" onclick={() => router.restore(run, version)}>Restore it</button>
  </Notice>
{/if}
{#if router.problem}
  <Notice kind="error">
    <p><b>Error</b> {router.problem}</p>
    <button class="pill" onclick={() => (router.problem = null)}>Dismiss</button>
  </Notice>
{/if}
