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
  void workbench.catalog.refresh();

  const firstPrompt = $derived(runner.run?.conditions[0]?.prompt.slice(0, 60));
  let view = $state<TreeView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);
  const hasPicture = $derived(runner.run?.conditions.some(Boolean));

  function togglePrompts() {
    // A selected token hides the prompts, so they are brought back rather than closed.
    const wasHidden = view?.clearSelection();
    showsPrompts = wasHidden || !showsPrompts;
  }

  function onkeydown(event: KeyboardEvent) {
    // Escape belongs first to an input method, then to an open popover.
    if (event.key !== "Escape" || event.isComposing || document.querySelector(":popover-open")) return;
    if (runner.busy) runner.stop();
    else if (!view?.clearSelection()) showsPrompts = false;
  }
</script>

<svelte:window {onkeydown} onpopstate={() => workbench.followAddress()} />
<svelte:head><title>{firstPrompt ? `${firstPrompt} · otherwords` : "otherwords"}</title></svelte:head>

<div class="shell">
  <Header />
  <main aria-busy={runner.busy}>
    <PromptBar {workbench} onreveal={(index) => view?.scrollToCondition(index)}>
      {#if hasPicture}
        <button
          type="button"
          class="pill"
          title="See the prompt exactly as the model gets it"
          aria-pressed={showsPrompts}
          onclick={togglePrompts}>Prompt tokens</button
        >
      {/if}
    </PromptBar>
    <Notices {workbench} />
    {#if runner.run && hasPicture}
      {#if runner.run.progress}<Waiting {runner} compact />{/if}
      {#key runner.serial}
        <TreeView
          bind:this={view}
          bind:showsPrompts
          chatText={runner.run.chatText}
          conditions={runner.run.conditions}
          growing={runner.busy}
        />
      {/key}
    {:else if runner.busy}
      <Waiting {runner} />
    {:else}
      <Examples catalog={workbench.catalog} onchoose={(example) => workbench.runExample(example)} />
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
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--tint);
  }
</style>
