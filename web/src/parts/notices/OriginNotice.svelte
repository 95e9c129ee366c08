<!-- @component What the page leaves out of an opened document, how a rerun compares, and whether the run is unfinished. -->
<script lang="ts">
  import Notice from "./Notice.svelte";
  import type { ViewState } from "../state/view-state.svelte";
  import RerunNotice from "./RerunNotice.svelte";

  const { tab }: { tab: ViewState } = $props();

  const { document, rerun, origin } = $derived(tab.journal.entry);
  const isImport = $derived(!!document && "imported" in document);
</script>

{#key rerun}{#if rerun}<RerunNotice {...rerun} />{/if}{/key}
{#if origin && "textForIds" in origin}
  <Notice><p>The server gave no token ids, so the context came as text, and probabilities may differ.</p></Notice>
{:else if tab.limits.length}
  <Notice dismissible={isImport}>
    <p>{tab.limits.join(" ")}</p>
    <!-- An example or a file has this button in the header. -->
    {#if !isImport && (!origin || "run" in origin)}<button class="pill" onclick={() => tab.runAgain()}>Run again</button
      >{/if}
  </Notice>
{/if}
{#if tab.canResume}
  <Notice>
    <p>This run is unfinished.</p>
    <button class="pill" title="Keep what has arrived, and ask only for the rest" onclick={() => tab.resume()}
      >Continue</button
    >
  </Notice>
{/if}
