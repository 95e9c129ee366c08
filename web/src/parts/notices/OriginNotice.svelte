<!-- @component Where the picture came from, if not from the form, what of it the page leaves out, and whether it is unfinished. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ModelSize from "../form/ModelSize.svelte";
  import Notice from "./Notice.svelte";
  import type { ViewState } from "../state/view-state.svelte";
  import RerunNotice from "./RerunNotice.svelte";

  const { tab, children }: { tab: ViewState; children?: Snippet } = $props();

  const { document, rerun, origin: anyOrigin } = $derived(tab.journal.entry);
  // An earlier version has a notice above the view.
  const origin = $derived(anyOrigin && "run" in anyOrigin ? null : anyOrigin);
  const isImport = $derived(!!document && "imported" in document);
  const ids = $derived([...new Set(document?.conditions.flatMap(({ model }) => model?.id || []))]);
  const models = $derived(ids.join(", "));
  const downloads = $derived(tab.catalog.entries.filter(({ id, cached }) => !cached && ids.includes(id)));
</script>

{#key rerun}{#if rerun}<RerunNotice {...rerun} />{/if}{/key}
{#if origin && "textForIds" in origin}
  <Notice><p>The server gave no token ids, so the context came as text, and probabilities may differ.</p></Notice>
{:else if origin || tab.limits.length}
  <Notice dismissible={isImport}>
    <p>
      {#if origin}
        <bdi><b>{"file" in origin ? origin.file : "Example"}</b></bdi>{models ? `, recorded with ${models}` : ""}.
      {/if}
      {tab.limits.join(" ")}
    </p>
    {@render children?.()}
    {#if !isImport}
      <button class="pill" onclick={() => tab.runAgain()}>Run again</button>
      {#each downloads as entry (entry.id)}<ModelSize {entry} />{/each}
    {/if}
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
