<script lang="ts">
  import { withoutLastArticle } from "../request";
  import { chatFor } from "../../parts/form/prompts";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import type { AnswersBench } from "../state.svelte";

  const { bench }: { bench: AnswersBench } = $props();

  const run = $derived(bench.runner.run);
  const form = $derived(bench.form);
  const conditions = $derived(run?.document?.conditions ?? []);
  const warnsOf = (words: string) => run?.warnings.some((warning) => warning.includes(words));

  /** Edits only text that the model continues, which in a chat is the prefill. Null if nothing would change. */
  function editEndings(edit: (text: string) => string) {
    const prompt = conditions.some(({ chat }) => !chat) ? form.prompt.map(edit) : form.prompt;
    const prefill = conditions.some(({ chat }) => chat) ? edit(form.prefill) : form.prefill;
    const differs = prefill !== form.prefill || prompt.some((text, index) => text !== form.prompt[index]);
    return differs ? { prompt, prefill } : null;
  }

  const withoutArticle = $derived(warnsOf("turn on articles") ? editEndings(withoutLastArticle) : null);
  const trimmed = $derived(editEndings((text) => text.replace(/(?<! ) +$/, "")));
  /** A few candidates may well be rare, but a long list that takes almost nothing has probably lost its articles. */
  const mayLackArticles = $derived.by(() => {
    const request = run?.document?.request;
    if (!request || request.articles || request.exact || run.warnings.length) return false;
    return conditions.every(({ answers, other_probability }) => answers.length >= 20 && other_probability > 0.95);
  });
</script>

<RunNotices
  problem={run?.problem}
  warnings={run?.warnings ?? []}
  whenStopped="Stopped. Ranks and ratios need every candidate, so there is nothing new to draw."
  onallow={(allowance) => bench.allow(allowance)}
  onchat={(chat) => bench.runWith({ chat: chatFor(form.model, chat) })}
>
  {#if form.chat === "off" && warnsOf("has a chat template")}
    <button class="pill" onclick={() => bench.runWith({ chat: "auto" })}>Switch chat on and run</button>
  {/if}
  {#if withoutArticle}
    <button class="pill" onclick={() => bench.runWith({ ...withoutArticle, articles: true, exact: false })}
      >Remove it, count a and an, and run</button
    >
  {:else if trimmed}
    <button class="pill" onclick={() => bench.runWith(trimmed)}>Trim the space and run</button>
  {/if}
</RunNotices>

{#if mayLackArticles}
  <Notice dismissible>
    <p>The candidates take under 5% of the probability. They may need “a” or “an” before them.</p>
    <button class="pill" onclick={() => bench.runWith({ articles: true, exact: false })}>Count a and an, and run</button
    >
  </Notice>
{/if}

{#if bench.linked}
  <LinkNotice models={form.model} onrun={() => bench.run()} />
{/if}
