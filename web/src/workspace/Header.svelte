<script lang="ts">
  import ExportMenu from "../export/ExportMenu.svelte";
  import Dialog from "./Dialog.svelte";
  import ExampleGallery from "../parts/examples/ExampleGallery.svelte";
  import FileButton from "../parts/form/FileButton.svelte";
  import OriginMark from "./OriginMark.svelte";
  import HistoryPanel from "./history/HistoryPanel.svelte";
  import SavedMark from "./history/SavedMark.svelte";
  import { viewNames, views, type ViewName } from "../parts/kinds";
  import type { Router } from "./router.svelte";

  const { router }: { router: Router } = $props();

  const current = $derived(router.current?.journal.entry.view);
  let panel = $state<"examples" | "history" | null>(null);
  let gallery = $state<Dialog>();

  function choose(event: MouseEvent, view: ViewName) {
    // With a modifier, the browser opens the link elsewhere.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void router.choose(view);
  }
</script>

<header aria-busy={router.isOpening}>
  <h1><a href="#{current ?? ''}">otherwords</a></h1>
  <nav aria-label="Views">
    {#each viewNames as view (view)}
      <a href="#{view}" aria-current={view === current ? "page" : undefined} onclick={(event) => choose(event, view)}
        >{views[view].label}</a
      >
    {/each}
  </nav>
  {#if router.current}<OriginMark tab={router.current} />{/if}
  <div class="tools">
    <SavedMark tab={router.current} />
    <button class="pill" onclick={() => (panel = "history")}>History</button>
    <button class="pill" onclick={() => (panel = "examples")}>Examples</button>
    <FileButton kind="pill" multiple onfiles={(files) => router.openFiles(files)}>Open…</FileButton>
    <ExportMenu />
  </div>
</header>
{#if panel === "history"}
  <HistoryPanel {router} onclose={() => (panel = null)} />
{:else if panel === "examples"}
  <Dialog bind:this={gallery} title="Examples" width={1140} onclose={() => (panel = null)}>
    <p class="help">Recorded from real runs. They open at once, and need no model.</p>
    <ExampleGallery onopen={() => gallery?.close()} />
  </Dialog>
{/if}

<style>
  header {
    display: flex;
    flex: none;
    gap: 32px;
    height: 44px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--rule);
    line-height: 43px;
  }
  h1 {
    font-size: 15px;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  nav {
    display: flex;
    gap: 24px;
  }
  nav a:not([aria-current], :hover) {
    color: var(--muted);
  }
  [aria-current] {
    margin-bottom: -1px;
    border-bottom: 2px solid;
    font-weight: 600;
  }
  .tools {
    display: flex;
    flex: none;
    align-items: center;
    margin: 0 -12px 0 auto;
    line-height: 1.4;
  }
  .tools > :global(.pill) {
    border-color: transparent;
    font-size: 14px;
  }
  p {
    margin-bottom: 14px;
  }
</style>
