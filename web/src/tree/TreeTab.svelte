<script lang="ts">
  import TreeView from "./view/TreeView.svelte";
  import TreeNotices from "./form/TreeNotices.svelte";
  import TreeBar from "./form/TreeBar.svelte";
  import { isEscapeForView, whileShown } from "../parts/view/shown";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import TreeAnnotations from "./form/TreeAnnotations.svelte";
  import Examples from "../parts/examples/Examples.svelte";
  import UndoButtons from "./form/UndoButtons.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import type { TreeState } from "./state.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";

  const { tab }: { tab: TreeState } = $props();

  const { runner, reviser, annotator } = $derived(tab);
  let view = $state<TreeView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);
  const hasPicture = $derived(runner.run?.conditions.some(Boolean));
  const annotating = { keywords: "Placing the keywords", sentiment: "Classifying the branches" };

  function waitingFor(job: TreeState["runner"]) {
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
    if (tab.busy) tab.stop();
    else if (!view?.clearSelection()) showsPrompts = false;
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={tab.busy}>
  <TreeBar {tab} onreveal={(index) => view?.scrollToCondition(index)}>
    <UndoButtons {tab} />
    <TreeAnnotations {tab} />
    {#if hasPicture}
      <PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />
    {/if}
  </TreeBar>
  <OriginNotice {tab} />
  <TreeNotices {tab} />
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
        onstop={() => tab.amend({ [kind]: false })}
        compact
      />
    {/if}
    {#key runner.serial}
      <TreeView
        bind:this={view}
        bind:showsPrompts
        run={runner.run}
        annotations={annotator.found}
        display={tab.display}
        ondisplay={(changes) => tab.changeDisplay(changes)}
        editor={{
          ready: !tab.busy && !runner.run.problem,
          models: tab.request?.model ?? [],
          edit: (edit) => tab.edit(edit),
        }}
        growing={runner.busy}
      />
    {/key}
  {:else if runner.busy}
    <Waiting {...waitingFor(runner)} />
  {:else}
    <Examples view="tree" title="See what else the model could have written">
      Beam search keeps the few likeliest continuations of a prompt, its beams, and drops the rest at every step. The
      tree shows all that it weighed. Type a prompt above, or open a recorded run.
    </Examples>
  {/if}
</main>
