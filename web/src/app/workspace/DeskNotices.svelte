<!-- @component What the page as a whole has to say: failed saves, and files or addresses that would not open. -->
<script lang="ts">
  import Notice from "../Notice.svelte";
  import type { Desk } from "./desk.svelte";
  import { failedSavings } from "./saving.svelte";

  const { desk }: { desk: Desk } = $props();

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
{#if desk.problem}
  <Notice kind="error">
    <p><b>Error</b> {desk.problem}</p>
    <button class="pill" onclick={() => (desk.problem = null)}>Dismiss</button>
  </Notice>
{/if}
