<script lang="ts">
  import TreeView from "../views/tree/TreeView.svelte";
  import Examples from "./Examples.svelte";
  import Header from "./Header.svelte";
  import Notices from "./Notices.svelte";
  import PromptBar from "./PromptBar.svelte";
  import Waiting from "./Waiting.svelte";
  import { Workbench } from "./workbench.svelte";

  const workbench = new Workbench();
  const { runner } = workbench;
  workbench.followAddress();

  const firstPrompt = $derived(runner.run?.conditions[0]?.prompt.slice(0, 60));
  let view = $state<TreeView>();

  function onkeydown(event: KeyboardEvent) {
    // Escape belongs first to an input method, then to an open popover.
    if (event.key !== "Escape" || event.isComposing || document.querySelector(":popover-open")) return;
    if (runner.busy) runner.stop();
    else view?.clearSelection();
  }
</script>

<svelte:window {onkeydown} onpopstate={() => workbench.followAddress()} />
<svelte:head><title>{firstPrompt ? `${firstPrompt} · otherwords` : "otherwords"}</title></svelte:head>

<div class="shell">
  <Header />
  <main aria-busy={runner.busy}>
    <PromptBar {workbench} onreveal={(index) => view?.scrollToCondition(index)} />
    <Notices {workbench} />
    {#if runner.run?.conditions.some(Boolean)}
      {#if runner.run.progress}<Waiting {runner} compact />{/if}
      {#key runner.serial}
        <TreeView bind:this={view} conditions={runner.run.conditions} growing={runner.busy} />
      {/key}
    {:else if runner.busy}
      <Waiting {runner} />
    {:else}
      <Examples onchoose={(example) => workbench.runExample(example)} />
    {/if}
  </main>
</div>

<style>
  .shell,
  main {
    display: flex;
    flex-direction: column;
  }
  .shell {
    height: 100dvh;
    min-width: 860px;
    min-height: 520px;
  }
  main {
    flex: 1;
    min-height: 0;
  }
</style>
