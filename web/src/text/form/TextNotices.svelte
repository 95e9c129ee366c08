<script lang="ts">
  import { isOnServer } from "../../api/servers";
  import ModelSize from "../../parts/form/ModelSize.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import ProblemNotice from "../../parts/notices/ProblemNotice.svelte";
  import Warnings from "../../parts/notices/Warnings.svelte";
  import type { ProseState } from "../prose-state.svelte";

  const { prose }: { prose: ProseState } = $props();

  const { scorer, catalog } = $derived(prose);
  const downloads = $derived(prose.awaitingPermission.filter((model) => !isOnServer(model)));
  const verb = $derived(prose.options.proofread ? "Check" : "Score");
</script>

{#if prose.isAsOpened && !scorer.problem}
  <!-- Its scores are there, so it needs no model yet. -->
{:else if catalog.answered && downloads.length}
  <Notice>
    <p>
      {prose.options.proofread ? "Proofreading" : "Scoring"} needs
      {#each downloads as model, index (model)}
        {@const entry = catalog.find(model)}
        {index ? " and " : ""}<b>{model}</b>{#if entry}&ensp;<ModelSize {entry} />{/if}
      {/each}. A model that is not on this machine is downloaded first.
    </p>
    <button class="pill" onclick={() => prose.allow(downloads)}>Load and {verb.toLowerCase()}</button>
  </Notice>
{:else if catalog.answered && prose.awaitingPermission.length}
  <Notice>
    <p>
      Scoring sends the text to <b>{prose.awaitingPermission.join(" and ")}</b>. No server is contacted until you run.
    </p>
    <button class="pill" title="Ctrl+Enter" onclick={() => prose.run()}>Run</button>
  </Notice>
{:else if scorer.problem}
  <ProblemNotice
    problem={scorer.problem}
    onallow={(allowance) => scorer.run(allowance)}
    onchat={(chat) => (prose.options.chat = chat)}
  >
    <button class="pill" disabled={scorer.busy} onclick={() => scorer.run()}>Try again</button>
  </ProblemNotice>
{:else if scorer.stopped}
  <Notice>
    <p>Stopped before the end of the text.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => scorer.run()}>{verb} the rest</button>
  </Notice>
{:else if catalog.answered && prose.hosted.length}
  <Notice>
    <p><b>{prose.hosted.join(" and ")}</b> may charge for each request, so the text is scored only when you run.</p>
    <button class="pill" title="Ctrl+Enter" onclick={() => prose.run()}>Run</button>
  </Notice>
{/if}

<Warnings warnings={scorer.warnings} />
