<script lang="ts">
  import Notice from "../../parts/notices/Notice.svelte";
  import type { TextState } from "../state.svelte";

  const { tab }: { tab: TextState } = $props();
</script>

{#if tab.fileProblem}
  <Notice kind="error">
    <p><b>Error</b> {tab.fileProblem}</p>
    <button class="pill" onclick={() => (tab.fileProblem = null)}>Dismiss</button>
  </Notice>
{/if}
