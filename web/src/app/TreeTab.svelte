<script lang="ts">
  import TreeView from "../views/tree/TreeView.svelte";
  import Notices from "./Notices.svelte";
  import PromptBar from "./PromptBar.svelte";
  import PromptTokensButton from "./PromptTokensButton.svelte";
  import TreeAnnotations from "./TreeAnnotations.svelte";
  import TreeExamples from "./TreeExamples.svelte";
  import UndoButtons from "./UndoButtons.svelte";
  import Waiting from "./Waiting.svelte";
  import type { Workbench } from "./workbench.svelte";
  import OriginNotice from "./workspace/OriginNotice.svelte";
  import { whileShown } from "./workspace/shown";

  const { workbench }: { workbench: Workbench } = $props();

  const { runner, reviser, annotator } = $derived(workbench);
  let view = $state<TreeView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);
  const hasPicture = $derived(runner.run?.conditions.some(Boolean));
  const annotating = { keywords: "Placing the keywords", sentiment: "Classifying the branches" };

  function waitingFor(job: Workbench["runner"]) {
    const { progress = null, runsAhead = 0 } = job.run ?? {};
    return { progress, runsAhead, stopping: job.stopping, onstop: () => job.stop() };
  }

  function togglePrompts() {
    // A selected token hides the prompts, so they are brought back rather than closed.
    const wasHidden = view?.clearSelection();
    showsPrompts = wasHidden || !showsPrompts;
  }

  const onkeydown = whileShown((event: KeyboardEvent) => {
    // Escape belongs first to an input method, then to an open popover.
    if (event.key !== "Escape" || event.isComposing || document.querySelector(":popover-open")) return;
    if (workbench.busy) workbench.stop();
    else if (!view?.clearSelection()) showsPrompts = false;
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={workbench.busy}>
  <PromptBar {workbench} onreveal={(index) => view?.scrollToCondition(index)}>
    <UndoButtons {workbench} />
    <TreeAnnotations {workbench} />
    {#if hasPicture}
      <PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />
    {/if}
  </PromptBar>
  <OriginNotice bench={workbench} />
  <Notices {workbench} />
  {#if runner.run && hasPicture}
    {#if runner.run.progress}
      <Waiting {...waitingFor(runner)} compact />
    {:else if reviser.busy}
      <Waiting {...waitingFor(reviser)} activity={reviser.run?.activity ?? "Updating the trees"} compact />
    {:else if annotator.pending}
      {@const kind = annotator.pending}
      <Waiting
        {...waitingFor(annotator.runner)}
        activity={annotating[kind]}
        onstop={() => workbench.amend({ [kind]: false })}
        compact
      />
    {/if}
    {#key runner.serial}
      <TreeView
        bind:this={view}
        bind:showsPrompts
        run={runner.run}
        annotations={annotator.found}
        display={workbench.display}
        ondisplay={(changes) => workbench.changeDisplay(changes)}
        editor={{
          ready: !workbench.busy && !runner.run.problem,
          models: workbench.request?.model ?? [],
          edit: (edit) => workbench.edit(edit),
        }}
        growing={runner.busy}
      />
    {/key}
  {:else if runner.busy}
    <Waiting {...waitingFor(runner)} />
  {:else}
    <TreeExamples />
  {/if}
</main>
