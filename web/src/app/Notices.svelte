<script lang="ts">
  import Notice from "./Notice.svelte";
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
  <Notice><p>Stopped before the search began.</p></Notice>
{:else if run?.problem}
  <Notice kind="error"><p><b>Error</b> {run.problem.message}</p></Notice>
{/if}

{#if run?.warnings.length}
  <Notice kind="warning">
    <div>
      {#each run.warnings as warning, index (index)}<p><b>Warning</b> {warning}</p>{/each}
    </div>
    {#if templateIsUnused}
      <button class="pill" onclick={() => workbench.runAsChat()}>Switch chat on and run</button>
    {/if}
    {#if trimmable.prompts || trimmable.prefill}
      <button class="pill" onclick={() => workbench.trimAndRun(trimmable)}>Trim the space and run</button>
    {/if}
  </Notice>
{/if}

{#if workbench.linked}
  <Notice>
    <p>
      This link asks for <b>{workbench.form.model.join(", ")}</b>. A model that is not on this machine is downloaded
      when you run it.
    </p>
    <button class="pill" onclick={() => workbench.run()}>Run this link</button>
  </Notice>
{/if}
