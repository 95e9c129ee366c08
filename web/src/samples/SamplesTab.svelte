<script lang="ts">
  import { finishedOutputs } from "./run";
  import { counted } from "../parts/layout/numbers";
  import PromptInspector from "../parts/view/PromptInspector.svelte";
  import SamplesInspector from "./view/inspector/SamplesInspector.svelte";
  import SamplesView from "./view/SamplesView.svelte";
  import { isEscapeForView, whileShown } from "../parts/view/shown";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import ArrivingOutputs from "./form/ArrivingOutputs.svelte";
  import GraphControls from "./form/GraphControls.svelte";
  import { pastedFile } from "./import-files";
  import { fetchPassageGraph } from "./passage-graph";
  import ImportBar from "./form/ImportBar.svelte";
  import ImportQuestion from "./form/ImportQuestion.svelte";
  import SampleBar from "./form/SampleBar.svelte";
  import type { SamplesState } from "./state.svelte";
  import SamplesExamples from "./form/SamplesExamples.svelte";
  import SamplesNotices from "./form/SamplesNotices.svelte";
  import SamplesStatistics from "./form/SamplesStatistics.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import { showsGraph } from "./view/display";
  import SamplesResult from "./view/SamplesResult.svelte";

  const { tab }: { tab: SamplesState } = $props();

  const { runner, selection } = $derived(tab);
  const drawn = $derived(tab.drawing?.document);
  const prompted = $derived(
    (drawn?.conditions ?? []).map(({ label, prompt_tokens, prompt_token_ids }) =>
      prompt_tokens ? { label, prompt_tokens, prompt_token_ids } : null,
    ),
  );
  /** Kept from run to run, so that the tokens can be watched while a prompt is reworded. */
  let wantsPrompts = $state(false);
  const showsPrompts = $derived(wantsPrompts && prompted.some(Boolean) && !selection.nodes.length);

  /** A run that was stopped has merged only equal words, whatever it asked for. */
  const drawnOptions = $derived(
    drawn?.warning_codes?.includes("unmerged") && !tab.busy
      ? { ...tab.graphOptions, merge: "exact" as const }
      : tab.graphOptions,
  );

  const arriving = $derived(runner.busy ? (runner.run?.arriving ?? []) : []);
  const doing = $derived.by(() => {
    const activity = runner.run?.activity;
    if (!arriving.length) return { activity: activity ?? (tab.drawing ? "Updating" : null) };
    const finished = arriving.reduce((sum, condition) => sum + finishedOutputs(condition), 0);
    const total = arriving.reduce((sum, { count }) => sum + count, 0);
    if (activity && finished === total) return { activity };
    // In a short run the count stays out of the title, which a screen reader would read at every change.
    return { activity: activity ?? `Sampling ${counted(total, "output")}`, done: finished / total };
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
    if (clipboardData.files.length) void tab.openFiles([...clipboardData.files]);
    else if (text.trim()) void tab.openFiles([pastedFile(text)]);
  });
</script>

<svelte:window {onkeydown} {onpaste} />

{#snippet promptTokens()}
  {#if prompted.some(Boolean) && showsGraph(drawn, tab.display)}<PromptTokensButton
      pressed={showsPrompts}
      onclick={togglePrompts}
    />{/if}
{/snippet}

<main aria-busy={tab.busy}>
  {#if tab.imported}
    <ImportBar {tab} request={tab.imported} end={promptTokens} />
  {:else}
    <SampleBar {tab}>{@render promptTokens()}</SampleBar>
  {/if}
  <OriginNotice {tab} />
  <SamplesNotices {tab} />
  {#if drawn}
    {#if runner.busy}<Waiting {...waiting} compact />{/if}
    <SamplesResult
      document={drawn}
      {selection}
      display={tab.display}
      ondisplay={(changes) => tab.changeDisplay(changes)}
    >
      {#snippet graphView(tabs)}
        <SamplesView
          {tabs}
          graph={drawn.graph}
          document={drawn}
          modes={tab.statistics.replyFor(drawn.conditions)?.statistics?.modes}
          graphOf={(passage) => fetchPassageGraph(passage, drawn.conditions, tab.graphOptions)}
          {selection}
          display={tab.display}
          ondisplay={(changes) => tab.changeDisplay(changes)}
        >
          {#snippet controls()}
            <GraphControls options={drawnOptions} onchange={(change) => tab.changeGraph(change)} />
          {/snippet}
          {#snippet inspector()}
            {#if showsPrompts}<PromptInspector conditions={prompted} onclose={togglePrompts} />{/if}
            <!-- Hidden and not removed, so that it keeps its search. -->
            <div hidden={showsPrompts}>
              <SamplesInspector
                graph={drawn.graph}
                document={drawn}
                display={tab.display}
                {selection}
                ontest={tab.canTestForks ? (number) => tab.testFork(number) : undefined}
                busy={tab.busy}
              >
                {#if tab.drawing}<SamplesStatistics {tab} drawing={tab.drawing} />{/if}
              </SamplesInspector>
            </div>
          {/snippet}
        </SamplesView>
      {/snippet}
    </SamplesResult>
  {:else if arriving.some(({ outputs }) => outputs.length)}
    <Waiting {...waiting} compact />
    <ArrivingOutputs conditions={arriving} />
  {:else if runner.busy}
    <Waiting {...waiting} />
  {:else if tab.question}
    {#key tab.question}<ImportQuestion {tab} question={tab.question} />{/key}
  {:else}
    <SamplesExamples />
  {/if}
</main>
