<script lang="ts">
  import { untrack } from "svelte";
  import { isEscapeForView } from "../parts/view/escape";
  import TextView from "./view/TextView.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import FileProblem from "./form/FileProblem.svelte";
  import type { TextBench } from "./state.svelte";
  import TextBar from "./form/TextBar.svelte";
  import TextExamples from "./form/TextExamples.svelte";
  import TextNotices from "./form/TextNotices.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import { whileShown } from "../parts/view/while-shown";

  const { tab }: { tab: TextBench } = $props();

  const bench = $derived(tab.prose);

  const { scorer, editor } = $derived(bench);
  const colouring = $derived(bench.colouring);
  const remark = $derived(
    bench.lacksEntropy && colouring.scale === "surprisal"
      ? "Tokens are marked by surprisal, since a server gives no entropy or unexpectedness."
      : "",
  );

  $effect(() => {
    const options = $state.snapshot(bench.options);
    const mayRun = bench.awaitingLeave.length === 0;
    // A number that is being retyped is null for a moment.
    if (Object.values<unknown>(options).includes(null)) return;
    untrack(() => scorer.configure(options, mayRun));
    bench.saveSoon();
  });

  $effect(() => {
    const chosen = colouring;
    untrack(() => editor.colour(chosen));
    bench.saveSoon();
  });

  // The draft and the browser's history drop the text once its run has it.
  $effect(() => void (bench.journal.entry.isStored && bench.saveSoon()));

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (isEscapeForView(event)) scorer.stop();
    if (event.key === "Enter" && !event.isComposing && (event.ctrlKey || event.metaKey)) bench.run();
  });
</script>

<svelte:window {onkeydown} />

<main aria-busy={scorer.busy}>
  <TextBar {tab} />
  <OriginNotice bench={tab} />
  <FileProblem {tab} />
  <TextNotices {bench} />
  {#if scorer.progress || scorer.runsAhead}
    <Waiting progress={scorer.progress} runsAhead={scorer.runsAhead} onstop={() => scorer.stop()} compact />
  {/if}
  <TextView
    {editor}
    {colouring}
    models={bench.options.model}
    options={scorer.options}
    busy={scorer.busy}
    onscale={(change) => bench.changeScale(change)}
    onRequestOnly={bench.hosted.length > 0 || bench.isAsOpened}
    {remark}
    onstop={() => scorer.stop()}
  >
    {#snippet whenEmpty()}
      <TextExamples />
    {/snippet}
  </TextView>
</main>
