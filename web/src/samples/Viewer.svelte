<script lang="ts">
  import { statisticsOf, testsPairs } from "./statistics";
  import type { GraphDocument, SampleDocument, WordGraph } from "../api/types";
  import Choice from "../parts/view/Choice.svelte";
  import PromptInspector from "../parts/view/PromptInspector.svelte";
  import { readSamplesDisplay, type SamplesDisplay } from "./view/display";
  import SamplesInspector from "./view/inspector/SamplesInspector.svelte";
  import SamplesView from "./view/SamplesView.svelte";
  import { SampleSelection } from "./view/selection.svelte";
  import StatisticsTabs from "./view/statistics/StatisticsTabs.svelte";
  import SamplesPrompts from "./view/SamplesPrompts.svelte";
  import SamplesResult from "./view/SamplesResult.svelte";

  interface Props {
    document: SampleDocument | GraphDocument;
    /** At other merge levels, or of the outline's passages. */
    graphs: WordGraph[];
    view: unknown;
    showsPrompts: boolean;
  }
  let { document, graphs, view, showsPrompts = $bindable() }: Props = $props();

  const selection = new SampleSelection();
  let graph = $derived(document.graph);
  let display = $derived(readSamplesDisplay(view));
  const { conditions } = $derived(document);
  const statistics = $derived(statisticsOf(document));
  /** From exact matches to the lowest threshold. */
  const levels = $derived(
    [
      ...new Map(
        [...graphs.filter(({ passage }) => passage === undefined), document.graph].map((each) => [
          String(each.threshold ?? "exact"),
          each,
        ]),
      ),
    ]
      .sort(([, one], [, other]) => (other.threshold ?? 2) - (one.threshold ?? 2))
      .map(([name, each]): [WordGraph, string] => [each, name]),
  );
  const prompted = $derived(
    conditions.map(({ label, prompt_tokens, prompt_token_ids }) =>
      prompt_tokens ? { label, prompt_tokens, prompt_token_ids } : null,
    ),
  );
  const promptsInSight = $derived(showsPrompts && !selection.nodes.length);

  const ondisplay = (changes: Partial<SamplesDisplay>) => (display = { ...display, ...changes });

  const graphOf = (_: unknown, index: number) =>
    Promise.resolve(
      graphs.find(({ passage }) => passage === index) ??
        "To stay small, this file has word graphs only for the main passages.",
    );

  function merge(next: WordGraph) {
    // Each graph numbers its own nodes.
    if (next !== graph) selection.nodes = [];
    graph = next;
  }

  export const clearSelection = () => selection.clear();
</script>

<SamplesResult {document} {selection} {display} {ondisplay}>
  {#snippet graphView(tabs)}
    <SamplesPrompts {conditions} />
    <SamplesView {graph} {document} modes={statistics?.modes} {graphOf} {selection} {display} {ondisplay} {tabs}>
      {#snippet controls()}
        {#if levels.length > 1}
          <div class="merge" title="Words merge if their similarity, from 0 to 1, is above this">
            Merge similar <Choice label="Merge similar" options={levels} bind:value={() => graph, merge} />
          </div>
        {/if}
      {/snippet}
      {#snippet inspector()}
        {#if promptsInSight}<PromptInspector conditions={prompted} onclose={() => (showsPrompts = false)} />{/if}
        <!-- Hidden and not removed, so that it keeps its search. -->
        <div hidden={promptsInSight}>
          <SamplesInspector {graph} {document} {display} {selection}>
            {#if statistics}<StatisticsTabs
                {statistics}
                {conditions}
                {selection}
                busy={false}
                hasPairTests={testsPairs(document)}
              />{/if}
          </SamplesInspector>
        </div>
      {/snippet}
    </SamplesView>
  {/snippet}
</SamplesResult>

<style>
  .merge {
    display: flex;
    align-items: center;
    gap: 8px;
  }
</style>
