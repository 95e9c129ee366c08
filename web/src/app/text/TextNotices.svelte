<script lang="ts">
  import { isOnServer } from "../../api/servers";
  import ModelSize from "../ModelSize.svelte";
  import Notice from "../Notice.svelte";
  import ProblemNotice from "../ProblemNotice.svelte";
  import type { TextBench } from "./text-bench.svelte";

  const { bench }: { bench: TextBench } = $props();

  const { scorer, catalog } = $derived(bench);
  const downloads = $derived(bench.awaitingLeave.filter((model) => !isOnServer(model)));
</script>

{#if bench.fileProblem}
  <Notice kind="error"><p><b>Error</b> {bench.fileProblem}</p></Notice>
{/if}

{#if bench.isAsOpened && !scorer.problem}
  <!-- Its scores are there, so it needs no model yet. -->
{:else if catalog.answered && downloads.length}
  <Notice>
    <p>
      Scoring needs
      {#each downloads as model, index (model)}
        {@const entry = catalog.find(model)}
        {index ? " and " : ""}<b>{model}</b>{#if entry}&ensp;<ModelSize {entry} />{/if}
      {/each}. A model that is not on this machine is downloaded first.
    </p>
    <button class="pill" onclick={() => bench.allow(downloads)}>Load and score</button>
  </Notice>
{:else if catalog.answered && bench.awaitingLeave.length}
  <Notice>
    <p>Scoring sends the text to <b>{bench.awaitingLeave.join(" and ")}</b>. No server is contacted until you run.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => bench.run()}>Run</button>
  </Notice>
{:else if scorer.problem}
  <ProblemNotice problem={scorer.problem} onallow={(allowance) => scorer.run(allowance)}>
    <button class="pill" disabled={scorer.busy} onclick={() => scorer.run()}>Try again</button>
  </ProblemNotice>
{:else if scorer.stopped}
  <Notice>
    <p>Stopped before the end of the text.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => scorer.run()}>Score the rest</button>
  </Notice>
{:else if catalog.answered && bench.hosted.length}
  <Notice>
    <p><b>{bench.hosted.join(" and ")}</b> may charge for each request, so the text is scored only when you run.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => bench.run()}>Run</button>
  </Notice>
{/if}

{#if scorer.warnings.length}
  <Notice kind="warning">
    <div>
      {#each scorer.warnings as warning, index (index)}<p><b>Warning</b> {warning}</p>{/each}
    </div>
  </Notice>
{/if}
