<script lang="ts">
  import AnswersView from "./view/AnswersView.svelte";
  import { isEscapeForView } from "../parts/view/escape";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import type { AnswersBench } from "./state.svelte";
  import AnswersBar from "./form/AnswersBar.svelte";
  import AnswersExamples from "./form/AnswersExamples.svelte";
  import AnswersNotices from "./form/AnswersNotices.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import { whileShown } from "../parts/view/while-shown";

  const { bench }: { bench: AnswersBench } = $props();

  const runner = $derived(bench.runner);
  const result = $derived(runner.run?.document);
  let view = $state<AnswersView>();
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let showsPrompts = $state(false);

  function togglePrompts() {
    // A selected answer hides the prompts, so they are brought back rather than closed.
    const wasHidden = view?.clearSelection();
    showsPrompts = wasHidden || !showsPrompts;
  }

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (!isEscapeForView(event)) return;
    if (runner.busy) runner.stop();
    else if (!view?.clearSelection()) showsPrompts = false;
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={runner.busy}>
  <AnswersBar {bench}>
    {#snippet end()}
      {#if result}<PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />{/if}
    {/snippet}
  </AnswersBar>
  <OriginNotice {bench} />
  <AnswersNotices {bench} />
  {#if runner.run && runner.busy}
    {@const { progress, runsAhead, activity } = runner.run}
    <Waiting
      {progress}
      {runsAhead}
      {activity}
      stopping={runner.stopping}
      onstop={() => runner.stop()}
      compact={!!result}
    />
  {/if}
  {#if result}
    {#key runner.serial}
      <AnswersView
        bind:this={view}
        bind:showsPrompts
        document={result}
        chosenOrder={bench.order}
        onorder={(order) => bench.reorder(order)}
      />
    {/key}
  {:else if !runner.busy}
    <AnswersExamples />
  {/if}
</main>
