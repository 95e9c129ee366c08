<script lang="ts">
  import Notice from "../../parts/notices/Notice.svelte";
  import type { TextBench } from "../state.svelte";

  const { tab }: { tab: TextBench } = $props();
</script>

{#if tab.fileProblem}
  <Notice kind="error">
    <p><b>Error</b> {tab.fileProblem}</p>
    <button class="pill" onclick={() => (tab.fileProblem = null)}>Dismiss</button>
  </Notice>
{/if}
