<!-- @component An answer's forms in one condition, each with the factors of its probability. -->
<script lang="ts">
  import type { Answer, AnswerForm, AnswersCondition } from "../../api/types";
  import { chanceText } from "../layout/number-text";
  import { textGlyphs } from "../../parts/layout/glyphs";
  import { counted } from "../../parts/layout/numbers";
  import Glyphs from "../../parts/view/Glyphs.svelte";

  const { answer, blank, colour }: { answer: Answer; blank: AnswersCondition["blank"]; colour: string } = $props();

  const firstCount = $derived(answer.forms.length > 4 ? 3 : 4);
  const barWidth = ({ logprob }: AnswerForm) => (logprob === null ? 0 : Math.exp(logprob - (answer.logprob ?? 0)));
</script>

{#snippet list(forms: AnswerForm[])}
  <ul>
    {#each forms as form (form.text)}
      <li>
        <bdi><Glyphs glyphs={textGlyphs(form.text)} /></bdi>
        <span class="track"><span style:width="{100 * barWidth(form)}%" style:background={colour}></span></span>
        <span class="part">{chanceText(form.logprob)}</span>
        <p class="help">
          <span title={form.token_ids && `Ids ${form.token_ids.join(", ")}`}
            >{counted(form.token_count, "token")}{blank === "causal" ? ", the whole text" : ""}
            {chanceText(form.tokens_logprob)}</span
          >
          {#if form.end_logprob !== null}
            <span>× word end {chanceText(form.end_logprob)}</span>
          {:else if !blank}
            <span>· no word end counted</span>
          {/if}
          {#if form.longer_probability > 0}
            <span>− longer forms {chanceText(Math.log(form.longer_probability))}</span>
          {/if}
          {#if form.retokenized}<span>· retokenized</span>{/if}
        </p>
      </li>
    {/each}
  </ul>
{/snippet}

{#if answer.forms.length}
  {@render list(answer.forms.slice(0, firstCount))}
{:else}
  <p class="help">This model reads it as the same tokens as an earlier candidate, which has its probability.</p>
{/if}
{#if answer.forms.length > firstCount}
  <details>
    <summary class="muted">{counted(answer.forms.length - firstCount, "less likely form")}</summary>
    {@render list(answer.forms.slice(firstCount))}
  </details>
{/if}

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 36px 70px;
    align-items: center;
    column-gap: 6px;
    margin-top: 5px;
    overflow-wrap: anywhere;
  }
  bdi {
    justify-self: start;
  }
  .track {
    display: flex;
    height: 8px;
    background: var(--tint);
  }
  .part {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }
  p {
    grid-column: 1 / -1;
  }
  p span {
    white-space: nowrap;
  }
  summary {
    padding: 4px 0;
    font-size: 12px;
    cursor: pointer;
  }
</style>
