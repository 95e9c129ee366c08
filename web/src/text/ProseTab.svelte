<script lang="ts">
  import { untrack } from "svelte";
  import { isEscapeForView, whileShown } from "../parts/view/shown";
  import TextView from "./view/TextView.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import FileProblem from "./form/FileProblem.svelte";
  import type { TextState } from "./state.svelte";
  import TextBar from "./form/TextBar.svelte";
  import Examples from "../parts/examples/Examples.svelte";
  import ProofInvitation from "./form/ProofInvitation.svelte";
  import TextNotices from "./form/TextNotices.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";

  const { tab }: { tab: TextState } = $props();

  const prose = $derived(tab.prose);

  const { scorer, editor } = $derived(prose);
  const colouring = $derived(prose.colouring);
  const remark = $derived(
    prose.lacksEntropy && colouring.scale === "surprisal"
      ? "Tokens are marked by surprisal, since a server gives no entropy or unexpectedness."
      : "",
  );

  $effect(() => {
    const options = $state.snapshot(prose.options);
    const mayRun = prose.awaitingPermission.length === 0;
    // A number that is being retyped is null for a moment.
    if (Object.values<unknown>(options).includes(null)) return;
    untrack(() => scorer.configure(options, mayRun));
    prose.saveSoon();
  });

  $effect(() => {
    const chosen = colouring;
    untrack(() => editor.colour(chosen));
    prose.saveSoon();
  });

  const dismissals = $derived(editor.proof.dismissed.length);
  $effect(() => {
    void dismissals;
    prose.saveSoon();
  });

  // The draft and the browser's history drop the text once its run has it.
  $effect(() => void (prose.journal.entry.isStored && prose.saveSoon()));

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (isEscapeForView(event)) scorer.stop();
    if (event.key === "Enter" && !event.isComposing && (event.ctrlKey || event.metaKey)) prose.run();
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={scorer.busy}>
  <TextBar {tab} />
  <OriginNotice {tab} />
  <FileProblem {tab} />
  <TextNotices {prose} />
  {#if scorer.progress || scorer.runsAhead || scorer.activity}
    <Waiting
      progress={scorer.progress}
      runsAhead={scorer.runsAhead}
      activity={scorer.activity?.text}
      done={scorer.activity?.done}
      onstop={() => scorer.stop()}
      compact
    />
  {/if}
  <TextView
    {editor}
    {colouring}
    models={prose.options.model}
    options={scorer.options}
    busy={scorer.busy}
    onscale={(change) => prose.changeScale(change)}
    onRequestOnly={prose.hosted.length > 0 || prose.isAsOpened}
    {remark}
    proofOptions={prose.options}
    oncaution={(caution) => (prose.options.caution = caution)}
    onlearn={(word) => prose.learn(word)}
    onstop={() => scorer.stop()}
  >
    {#snippet whenEmpty()}
      {#if prose.options.proofread}
        <ProofInvitation onchoose={(insert) => editor.replace({ from: 0, to: 0, insert })} />
      {:else}
        <Examples view="text" title="See which words the model did not expect">
          Colours follow your typing. Click a word to see what the model would have written there. To score a
          spreadsheet of stimuli, drop it here or press Open.
        </Examples>
      {/if}
    {/snippet}
  </TextView>
</main>
