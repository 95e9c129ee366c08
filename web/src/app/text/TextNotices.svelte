<script lang="ts">
  import ModelSize from "../ModelSize.svelte";
  import Notice from "../Notice.svelte";
  import type { TextBench } from "./text-bench.svelte";

  const { bench }: { bench: TextBench } = $props();

  const { scorer, catalog } = $derived(bench);
</script>

{#if bench.fileProblem}
  <Notice kind="error"><p><b>Error</b> {bench.fileProblem}</p></Notice>
{/if}

{#if catalog.answered && bench.awaitingLeave.length}
  <Notice>
    <p>
      Scoring needs
      {#each bench.awaitingLeave as model, index (model)}
        {@const entry = catalog.find(model)}
        {index ? " and " : ""}<b>{model}</b>{#if entry}&ensp;<ModelSize {entry} />{/if}
      {/each}. A model that is not on this machine is downloaded first.
    </p>
    <button class="pill" onclick={() => bench.allow()}>Load and score</button>
  </Notice>
{:else if scorer.problem}
  <Notice kind="error">
    <p><b>Error</b> {scorer.problem.message}</p>
    <button class="pill" disabled={scorer.busy} onclick={() => scorer.schedule()}>Try again</button>
  </Notice>
{:else if scorer.stopped}
  <Notice>
    <p>Stopped before the end of the text.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => scorer.schedule()}>Score the rest</button>
  </Notice>
{/if}

{#if scorer.warnings.length}
  <Notice kind="warning">
    <div>
      {#each scorer.warnings as warning, index (index)}<p><b>Warning</b> {warning}</p>{/each}
    </div>
  </Notice>
{/if}
