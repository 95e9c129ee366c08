<script lang="ts">
  import { withoutLastArticle } from "../request";
  import { chatFor } from "../../parts/form/prompts";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import type { AnswersState } from "../state.svelte";
  import { warningsBesideNotes } from "../../study/display";

  const { tab }: { tab: AnswersState } = $props();

  const run = $derived(tab.runner.run);
  const form = $derived(tab.form);
  const conditions = $derived(run?.document?.conditions ?? []);

  /** Edits only text that the model continues, which in a chat is the prefill. Null if nothing would change. */
  function editEndings(edit: (text: string) => string) {
    const prompt = conditions.some(({ chat }) => !chat) ? form.prompt.map(edit) : form.prompt;
    const prefill = conditions.some(({ chat }) => chat) ? edit(form.prefill) : form.prefill;
    const differs = prefill !== form.prefill || prompt.some((text, index) => text !== form.prompt[index]);
    return differs ? { prompt, prefill } : null;
  }

  /** A sentence or a number keeps its commas. */
  function partsOf(line: string): string[] {
    const parts = line.split(/[,，、;]/).map((part) => part.trim());
    return parts.every((part) => /^[\p{L}\p{M}|'’-]+( [\p{L}\p{M}|'’-]+)?$/u.test(part)) ? parts : [line];
  }

  const withoutArticle = $derived(run?.warningCodes.includes("article") ? editEndings(withoutLastArticle) : null);
  const trimmed = $derived(editEndings((text) => text.replace(/(?<! ) +$/, "")));
  /** A few candidates may well be rare, but a long list that takes almost nothing has probably lost its articles. */
  const mayLackArticles = $derived.by(() => {
    const request = run?.document?.request;
    if (!request || request.articles || request.exact || run.warnings.length) return false;
    return conditions.every(
      ({ answers, other_probability, blank, within }) =>
        !blank && !within && answers.length >= 20 && other_probability > 0.95,
    );
  });
</script>

<RunNotices
  problem={run?.problem}
  warnings={run ? warningsBesideNotes({ warnings: run.warnings, warning_codes: run.warningCodes }) : []}
  whenStopped="Stopped. Ranks and ratios need every candidate, so there is nothing new to draw."
  onallow={(allowance) => tab.allow(allowance)}
  onchat={(chat) => tab.runWith({ chat: chatFor(form.model, chat) })}
>
  {#if form.chat === "off" && run?.warningCodes.includes("unused_template")}
    <button class="pill" onclick={() => tab.runWith({ chat: "auto" })}>Switch chat on and run</button>
  {/if}
  {#if run?.warningCodes.includes("listed_candidates")}
    <button class="pill" onclick={() => tab.runWith({ answer: form.answer.flatMap(partsOf) })}
      >Split at the commas and run</button
    >
  {/if}
  {#if withoutArticle}
    <button class="pill" onclick={() => tab.runWith({ ...withoutArticle, articles: true, exact: false })}
      >Remove it, count a and an, and run</button
    >
  {:else if trimmed}
    <button class="pill" onclick={() => tab.runWith(trimmed)}>Trim the space and run</button>
  {/if}
</RunNotices>

{#if mayLackArticles}
  <Notice dismissible>
    <p>The candidates take under 5% of the probability. They may need “a” or “an” before them.</p>
    <button class="pill" onclick={() => tab.runWith({ articles: true, exact: false })}>Count a and an, and run</button>
  </Notice>
{/if}

{#if tab.linked}
  <LinkNotice models={form.model} onrun={() => tab.run()} />
{/if}
