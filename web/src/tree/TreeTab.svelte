<script lang="ts">
  import TreeView from "./view/TreeView.svelte";
  import TreeNotices from "./form/TreeNotices.svelte";
  import TreeBar from "./form/TreeBar.svelte";
  import { isEscapeForView } from "../parts/view/escape";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import TreeAnnotations from "./form/TreeAnnotations.svelte";
  import TreeExamples from "./form/TreeExamples.svelte";
  import UndoButtons from "./form/UndoButtons.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import type { TreeBench } from "./state.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import { whileShown } from "../parts/view/while-shown";

  const { bench }: { bench: TreeBench } = $props();

  const { runner, reviser, annotator } = $derived(bench);
  let view = $state<TreeView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);
  const hasPicture = $derived(runner.run?.conditions.some(Boolean));
  const annotating = { keywords: "Placing the keywords", sentiment: "Classifying the branches" };

  function waitingFor(job: TreeBench["runner"]) {
    const { progress = null, runsAhead = 0 } = job.run ?? {};
    return { progress, runsAhead, stopping: job.stopping, onstop: () => job.stop() };
  }

  function togglePrompts() {
    // A selected token hides the prompts, so they are brought back rather than closed.
    const wasHidden = view?.clearSelection();
    showsPrompts = wasHidden || !showsPrompts;
  }

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (!isEscapeForView(event)) return;
    if (bench.busy) bench.stop();
    else if (!view?.clearSelection()) showsPrompts = false;
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={bench.busy}>
  <TreeBar {bench} onreveal={(index) => view?.scrollToCondition(index)}>
    <UndoButtons {bench} />
    <TreeAnnotations {bench} />
    {#if hasPicture}
      <PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />
    {/if}
  </TreeBar>
  <OriginNotice {bench} />
  <TreeNotices {bench} />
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
        onstop={() => bench.amend({ [kind]: false })}
        compact
      />
    {/if}
    {#key runner.serial}
      <TreeView
        bind:this={view}
        bind:showsPrompts
        run={runner.run}
        annotations={annotator.found}
        display={bench.display}
        ondisplay={(changes) => bench.changeDisplay(changes)}
        editor={{
          ready: !bench.busy && !runner.run.problem,
          models: bench.request?.model ?? [],
          edit: (edit) => bench.edit(edit),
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
