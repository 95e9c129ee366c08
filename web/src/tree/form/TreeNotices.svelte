<script lang="ts">
  import { chatFor } from "../../parts/form/prompts";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import ProblemNotice from "../../parts/notices/ProblemNotice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import type { TreeState } from "../state.svelte";

  const { tab }: { tab: TreeState } = $props();

  const run = $derived(tab.runner.run);
  const form = $derived(tab.form);
  const refusal = $derived(tab.reviser.run?.problem);
  const trimmable = $derived({
    prompts:
      !!run?.conditions.some((condition) => condition && !condition.chat && condition.prompt.endsWith(" ")) &&
      form.prompt.some((prompt) => prompt.endsWith(" ")),
    prefill:
      !!run?.conditions.some((condition) => condition?.chat) &&
      run.chatText.prefill.endsWith(" ") &&
      form.prefill.endsWith(" "),
  });
  const grewNothing = $derived.by(() => {
    const edits = run?.document?.request.edit ?? [];
    const isNew = ({ edit }: { edit: number | null }) => edit === edits.length - 1;
    return edits.at(-1)?.action === "grow" && !run?.conditions.some((tree) => tree?.nodes.some(isNew));
  });
  /** The remedy is `auto`, so that a model with no template can still be compared or chosen next. */
  const templateIsUnused = $derived(form.chat === "off" && run?.warningCodes.includes("unused_template"));
</script>

<RunNotices
  problem={run?.problem}
  warnings={run?.warnings ?? []}
  whenStopped="Stopped before the search began."
  onallow={(allowance) => tab.allow(allowance)}
  onchat={(chat) => tab.runWithChat(chatFor(form.model, chat))}
>
  {#if templateIsUnused}
    <button class="pill" onclick={() => tab.runWithChat("auto")}>Switch chat on and run</button>
  {/if}
  {#if trimmable.prompts || trimmable.prefill}
    <button class="pill" onclick={() => tab.trimAndRun(trimmable)}>Trim the space and run</button>
  {/if}
</RunNotices>

{#if refusal?.code === "cancelled"}
  <Notice><p>Stopped. The trees are as they were.</p></Notice>
{:else if refusal}
  <ProblemNotice
    problem={{ ...refusal, message: `${refusal.message} The trees are as they were.` }}
    onallow={(allowance) => tab.allow(allowance)}
  />
{/if}
{#if grewNothing && !refusal && !tab.busy}
  <Notice>
    <p>Grow found only tokens that the tree already has. Ask for more new tokens, or grow from the end of a branch.</p>
  </Notice>
{/if}
{#each tab.annotator.problems as { kind, message } (kind)}
  <Notice kind="error"><p><b>No {kind}</b> {message}</p></Notice>
{/each}
{#if tab.linked}
  <LinkNotice models={form.sentiment ? [...form.model, form.sentiment_model] : form.model} onrun={() => tab.run()} />
{/if}
