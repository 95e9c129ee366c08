<script lang="ts">
  import { chatFor } from "../../parts/form/prompts";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import ProblemNotice from "../../parts/notices/ProblemNotice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import type { TreeBench } from "../state.svelte";

  const { bench }: { bench: TreeBench } = $props();

  const run = $derived(bench.runner.run);
  const form = $derived(bench.form);
  const refusal = $derived(bench.reviser.run?.problem);
  const trimmable = $derived({
    prompts:
      !!run?.conditions.some((condition) => condition && !condition.chat && condition.prompt.endsWith(" ")) &&
      form.prompt.some((prompt) => prompt.endsWith(" ")),
    prefill:
      !!run?.conditions.some((condition) => condition?.chat) &&
      run.chatText.prefill.endsWith(" ") &&
      form.prefill.endsWith(" "),
  });
  /** The remedy is `auto`, so that a model with no template can still be compared or chosen next. */
  const templateIsUnused = $derived(
    form.chat === "off" && run?.warnings.some((warning) => warning.includes("has a chat template")),
  );
</script>

<RunNotices
  problem={run?.problem}
  warnings={run?.warnings ?? []}
  whenStopped="Stopped before the search began."
  onallow={(allowance) => bench.allow(allowance)}
  onchat={(chat) => bench.runWithChat(chatFor(form.model, chat))}
>
  {#if templateIsUnused}
    <button class="pill" onclick={() => bench.runWithChat("auto")}>Switch chat on and run</button>
  {/if}
  {#if trimmable.prompts || trimmable.prefill}
    <button class="pill" onclick={() => bench.trimAndRun(trimmable)}>Trim the space and run</button>
  {/if}
</RunNotices>

{#if refusal?.code === "cancelled"}
  <Notice><p>Stopped. The trees are as they were.</p></Notice>
{:else if refusal}
  <ProblemNotice
    problem={{ ...refusal, message: `${refusal.message} The trees are as they were.` }}
    onallow={(allowance) => bench.allow(allowance)}
  />
{/if}
{#each bench.annotator.problems as { kind, message } (kind)}
  <Notice kind="error"><p><b>No {kind}</b> {message}</p></Notice>
{/each}
{#if bench.linked}
  <LinkNotice models={form.sentiment ? [...form.model, form.sentiment_model] : form.model} onrun={() => bench.run()} />
{/if}
