<script lang="ts">
  import { wasCutShort } from "../api/tree-run";
  import LinkNotice from "./LinkNotice.svelte";
  import Notice from "./Notice.svelte";
  import RunNotices from "./RunNotices.svelte";
  import type { Workbench } from "./workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();

  const run = $derived(workbench.runner.run);
  const form = $derived(workbench.form);
  const refusal = $derived(workbench.reviser.run?.problem);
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

{#if refusal?.code === "cancelled"}
  <Notice><p>Stopped. The trees are as they were.</p></Notice>
{:else if refusal}
  <Notice kind="error"><p><b>Error</b> {refusal.message} The trees are as they were.</p></Notice>
{/if}
{#each workbench.annotator.problems as { kind, message } (kind)}
  <Notice kind="error"><p><b>No {kind}</b> {message}</p></Notice>
{/each}
{#if (form.keywords || form.sentiment) && run?.document && wasCutShort(run)}
  <Notice><p>Keywords and sentiment need a search that ran to its end. Run it again to see them.</p></Notice>
{/if}

{#if workbench.linked}
  <LinkNotice
    models={form.sentiment ? [...form.model, form.sentiment_model] : form.model}
    onrun={() => workbench.run()}
  />
{/if}
