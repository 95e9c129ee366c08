<script lang="ts">
  import { finishedOutputs } from "./run";
  import { counted } from "../parts/layout/numbers";
  import PromptInspector from "../parts/view/PromptInspector.svelte";
  import SamplesInspector from "./view/inspector/SamplesInspector.svelte";
  import SamplesView from "./view/SamplesView.svelte";
  import { isEscapeForView } from "../parts/view/escape";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import ArrivingOutputs from "./form/ArrivingOutputs.svelte";
  import GraphControls from "./form/GraphControls.svelte";
  import { pastedFile } from "./import-files";
  import ImportBar from "./form/ImportBar.svelte";
  import ImportQuestion from "./form/ImportQuestion.svelte";
  import SampleBar from "./form/SampleBar.svelte";
  import type { SamplesBench } from "./state.svelte";
  import SamplesExamples from "./form/SamplesExamples.svelte";
  import SamplesNotices from "./form/SamplesNotices.svelte";
  import SamplesStatistics from "./form/SamplesStatistics.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import { whileShown } from "../parts/view/while-shown";

  const { bench }: { bench: SamplesBench } = $props();

  const { runner, selection } = $derived(bench);
  const drawn = $derived(bench.drawing?.document);
  const prompted = $derived(
    (drawn?.conditions ?? []).map(({ label, prompt_tokens, prompt_token_ids }) =>
      prompt_tokens ? { label, prompt_tokens, prompt_token_ids } : null,
    ),
  );
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let wantsPrompts = $state(false);
  const showsPrompts = $derived(wantsPrompts && prompted.some(Boolean) && !selection.nodes.length);

  const arriving = $derived(runner.busy ? (runner.run?.arriving ?? []) : []);
  const doing = $derived.by(() => {
    if (runner.run?.activity) return { activity: runner.run.activity };
    if (!arriving.length) return { activity: bench.drawing ? "Updating" : null };
    const finished = arriving.reduce((sum, condition) => sum + finishedOutputs(condition), 0);
    const total = arriving.reduce((sum, { count }) => sum + count, 0);
    // The count stays out of the title, which a screen reader would read at every change.
    return { activity: `Sampling ${counted(total, "output")}`, done: finished / total };
  });
  const waiting = $derived({
    progress: runner.run?.progress ?? null,
    runsAhead: runner.run?.runsAhead ?? 0,
    ...doing,
    stopping: runner.stopping,
    onstop: () => runner.stop(),
  });

  function togglePrompts() {
    wantsPrompts = !showsPrompts;
    // Selected nodes would hide the prompts.
    if (wantsPrompts) selection.nodes = [];
  }

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (!isEscapeForView(event)) return;
    if (runner.busy) runner.stop();
    else if (!selection.clear()) wantsPrompts = false;
  });

  const onpaste = whileShown(({ target, clipboardData }: ClipboardEvent) => {
    if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length) void bench.openFiles([...clipboardData.files]);
    else if (text.trim()) void bench.openFiles([pastedFile(text)]);
  });
</script>

<svelte:window {onkeydown} {onpaste} />

{#snippet promptTokens()}
  {#if prompted.some(Boolean)}<PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />{/if}
{/snippet}

<main aria-busy={bench.busy}>
  {#if bench.imported}
    <ImportBar {bench} request={bench.imported} end={promptTokens} />
  {:else}
    <SampleBar {bench}>{@render promptTokens()}</SampleBar>
  {/if}
  <OriginNotice {bench} />
  <SamplesNotices {bench} />
  {#if drawn}
    {#if runner.busy}<Waiting {...waiting} compact />{/if}
    <SamplesView
      graph={drawn.graph}
      conditions={drawn.conditions}
      {selection}
      display={bench.display}
      ondisplay={(changes) => bench.changeDisplay(changes)}
    >
      {#snippet controls()}
        <GraphControls options={bench.graphOptions} onchange={(change) => bench.changeGraph(change)} />
      {/snippet}
      {#snippet inspector()}
        {#if showsPrompts}<PromptInspector conditions={prompted} onclose={togglePrompts} />{/if}
        <!-- Hidden and not removed, so that it keeps its search. -->
        <div hidden={showsPrompts}>
          <SamplesInspector
            graph={drawn.graph}
            conditions={drawn.conditions}
            {selection}
            listsOutputs={bench.display.layout !== "list"}
          >
            {#if bench.drawing}<SamplesStatistics {bench} drawing={bench.drawing} />{/if}
          </SamplesInspector>
        </div>
      {/snippet}
    </SamplesView>
  {:else if arriving.some(({ outputs }) => outputs.length)}
    <Waiting {...waiting} compact />
    <ArrivingOutputs conditions={arriving} />
  {:else if runner.busy}
    <Waiting {...waiting} />
  {:else if bench.question}
    {#key bench.question}<ImportQuestion {bench} question={bench.question} />{/key}
  {:else}
    <SamplesExamples {bench} />
  {/if}
</main>
