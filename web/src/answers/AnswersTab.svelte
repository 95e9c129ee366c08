<script lang="ts">
  import AnswersResult from "./view/AnswersResult.svelte";
  import { isEscapeForView, whileShown } from "../parts/view/shown";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import type { AnswersState } from "./state.svelte";
  import AnswersBar from "./form/AnswersBar.svelte";
  import Examples from "../parts/examples/Examples.svelte";
  import AnswersNotices from "./form/AnswersNotices.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";

  const { tab }: { tab: AnswersState } = $props();

  const runner = $derived(tab.runner);
  const result = $derived(runner.run?.document);
  let view = $state<AnswersResult>();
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
  <AnswersBar {tab}>
    {#snippet end()}
      {#if result && !(result.study && tab.studyDisplay.summary)}<PromptTokensButton
          pressed={showsPrompts}
          onclick={togglePrompts}
        />{/if}
    {/snippet}
  </AnswersBar>
  <OriginNotice {tab} />
  <AnswersNotices {tab} />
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
      <AnswersResult
        bind:this={view}
        bind:showsPrompts
        document={result}
        chosenOrder={tab.order}
        onorder={(order) => tab.reorder(order)}
        display={tab.studyDisplay}
        ondisplay={(change) => tab.changeStudyDisplay(change)}
        actions={{ add: (changes) => tab.runWith(changes), runInstead: (request) => tab.runInstead(request) }}
      />
    {/key}
  {:else if !runner.busy}
    <Examples view="answers" title="Ask how likely each answer is">
      Each candidate gets its exact probability as the prompt’s continuation, summed over its spellings, however rarely
      a search or a sample would reach it. It can also be sought anywhere in a reply, or in a blank. Type your own
      above, or open a recorded run.
    </Examples>
  {/if}
</main>
