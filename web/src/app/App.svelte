<script lang="ts">
  import { AnswersBench } from "./answers/answers-bench.svelte";
  import AnswersTab from "./answers/AnswersTab.svelte";
  import Header from "./Header.svelte";
  import { ModelCatalog } from "./model-catalog.svelte";
  import { SamplesBench } from "./samples/samples-bench.svelte";
  import SamplesTab from "./samples/SamplesTab.svelte";
  import ServersDialog from "./servers/ServersDialog.svelte";
  import { TextBench } from "./text/text-bench.svelte";
  import TextTab from "./text/TextTab.svelte";
  import TreeTab from "./TreeTab.svelte";
  import { viewOf, type ViewName } from "./views";
  import { Workbench } from "./workbench.svelte";

  const catalog = new ModelCatalog();
  const benches = {
    text: new TextBench(catalog),
    tree: new Workbench(catalog),
    samples: new SamplesBench(catalog),
    answers: new AnswersBench(catalog),
  };
  /** The history entry at which each view was left, to which its tab returns. */
  const left: Partial<Record<ViewName, { fragment: string; state: unknown }>> = {};
  let current = $state<ViewName>("text");

  function followAddress() {
    current = viewOf(location.hash);
    benches[current].followAddress();
  }

  function choose(view: ViewName) {
    if (view === current) return;
    benches.text.save();
    left[current] = { fragment: location.hash, state: history.state };
    history.pushState(left[view]?.state ?? null, "", left[view]?.fragment ?? `#${view}`);
    current = view;
  }

  followAddress();
  void catalog.refresh();
</script>

<svelte:window onpopstate={followAddress} />

<div class="shell">
  <Header {current} onchoose={choose} />
  {#if current === "text"}
    <TextTab bench={benches.text} />
  {:else if current === "tree"}
    <TreeTab workbench={benches.tree} />
  {:else if current === "samples"}
    <SamplesTab bench={benches.samples} />
  {:else}
    <AnswersTab bench={benches.answers} />
  {/if}
</div>
{#if catalog.servers.showsDialog}<ServersDialog directory={catalog.servers} />{/if}

<style>
  .shell {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    min-width: 860px;
    min-height: 520px;
  }
</style>
