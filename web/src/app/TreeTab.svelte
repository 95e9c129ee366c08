<script lang="ts">
  import TreeView from "../views/tree/TreeView.svelte";
  import Notices from "./Notices.svelte";
  import PromptBar from "./PromptBar.svelte";
  import PromptTokensButton from "./PromptTokensButton.svelte";
  import TreeExamples from "./TreeExamples.svelte";
  import Waiting from "./Waiting.svelte";
  import type { Workbench } from "./workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();

  const runner = $derived(workbench.runner);
  const firstPrompt = $derived(runner.run?.conditions[0]?.prompt.slice(0, 60));
  let view = $state<TreeView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);
  const hasPicture = $derived(runner.run?.conditions.some(Boolean));
  const waiting = $derived({
    progress: runner.run?.progress ?? null,
    runsAhead: runner.run?.runsAhead ?? 0,
    stopping: runner.stopping,
    onstop: () => runner.stop(),
  });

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

<svelte:window {onkeydown} />
<svelte:head><title>{firstPrompt ? `${firstPrompt} · otherwords` : "otherwords"}</title></svelte:head>

<main aria-busy={runner.busy}>
  <PromptBar {workbench} onreveal={(index) => view?.scrollToCondition(index)}>
    {#if hasPicture}
      <PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />
    {/if}
  </PromptBar>
  <Notices {workbench} />
  {#if runner.run && hasPicture}
    {#if runner.run.progress}<Waiting {...waiting} compact />{/if}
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
    <Waiting {...waiting} />
  {:else}
    <TreeExamples catalog={workbench.catalog} onchoose={(example) => workbench.runExample(example)} />
  {/if}
</main>
