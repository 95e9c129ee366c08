<script lang="ts">
  import LinkNotice from "./LinkNotice.svelte";
  import RunNotices from "./RunNotices.svelte";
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

<RunNotices problem={run?.problem} warnings={run?.warnings ?? []} whenStopped="Stopped before the search began.">
  {#if templateIsUnused}
    <button class="pill" onclick={() => workbench.runAsChat()}>Switch chat on and run</button>
  {/if}
  {#if trimmable.prompts || trimmable.prefill}
    <button class="pill" onclick={() => workbench.trimAndRun(trimmable)}>Trim the space and run</button>
  {/if}
</RunNotices>

{#if workbench.linked}
  <LinkNotice models={form.model} onrun={() => workbench.run()} />
{/if}
