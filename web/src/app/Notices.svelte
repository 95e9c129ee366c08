<script lang="ts">
  import type { Workbench } from "./workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();

  const run = $derived(workbench.runner.run);
  const form = $derived(workbench.form);
  const trimmable = $derived({
    prompts:
      !!run?.conditions.some((condition) => condition && !condition.chat && condition.prompt.endsWith(" ")) &&
      form.prompt.some((prompt) => prompt.endsWith(" ")),
    prefill:
      !!run?.conditions.some((condition) => condition?.chat) &&
      run.chatText.prefill.endsWith(" ") &&
      form.prefill.endsWith(" "),
  });
  const templateIsUnused = $derived(
    form.chat === "off" && run?.warnings.some((warning) => warning.includes("has a chat template")),
  );
</script>

{#if run?.problem?.code === "cancelled"}
  <div class="notice" role="status"><p>Stopped before the search began.</p></div>
{:else if run?.problem}
  <div class="notice error" role="alert"><p><b>Error</b> {run.problem.message}</p></div>
{/if}

{#if run?.warnings.length}
  <div class="notice warning" role="status">
    <div>
      {#each run.warnings as warning, index (index)}<p><b>Warning</b> {warning}</p>{/each}
    </div>
    {#if templateIsUnused}
      <button class="pill" onclick={() => workbench.runAsChat()}>Switch chat on and run</button>
    {/if}
    {#if trimmable.prompts || trimmable.prefill}
      <button class="pill" onclick={() => workbench.trimAndRun(trimmable)}>Trim the space and run</button>
    {/if}
  </div>
{/if}

{#if workbench.linked}
  <div class="notice" role="status">
    <p>
      This link asks for <b>{workbench.form.model.join(", ")}</b>. A model that is not on this machine is downloaded
      when you run it.
    </p>
    <button class="pill" onclick={() => workbench.run()}>Run this link</button>
  </div>
{/if}

<style>
  .notice {
    display: flex;
    flex: none;
    align-items: center;
    gap: 16px;
    padding: 8px var(--gutter);
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .warning {
    background: var(--warning);
  }
  .warning div {
    max-height: 20vh;
    overflow-y: auto;
  }
  .error {
    background: var(--error);
  }
  b {
    font-weight: 600;
  }
  :is(.warning, .error) b {
    margin-right: 6px;
  }
</style>
