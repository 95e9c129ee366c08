<script lang="ts">
  import type { Answer, AnswersCondition } from "../../api/types";
  import { answerMeasures, termFor } from "../layout/measures";
  import { chanceText, ratioText } from "../layout/number-text";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { formOffers } from "../links";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import FormList from "./FormList.svelte";
  import Premise from "./Premise.svelte";
  import ShapedLabel from "../../parts/view/ShapedLabel.svelte";
  import Term from "./Term.svelte";
  import WithinSection from "./WithinSection.svelte";

  const { conditions, index, onclose }: { conditions: AnswersCondition[]; index: number; onclose: () => void } =
    $props();

  const labels = $derived(conditions.map(({ label }) => label));
  const answers = $derived(conditions.flatMap((condition) => condition.answers[index] ?? []));
  const blank = $derived(conditions.find((each) => each.blank)?.blank);
  const forms = $derived(answers.flatMap((answer) => answer.forms));
</script>

{#snippet ranked(name: keyof Answer["ranks"])}
  {@const measure = answerMeasures[name]}
  <Term {...termFor(name, blank)} {labels}>
    {#snippet value(condition)}
      {@const answer = answers[condition]}
      {#if answer}
        {measure.text(measure.of(answer))}
        <span class="rank muted">rank {answer.ranks[name].toLocaleString("en")}</span>
      {/if}
    {/snippet}
  </Term>
{/snippet}

<div class="title">
  <h2><bdi><Glyphs glyphs={proseGlyphs(answers[0]?.text ?? "")} /></bdi></h2>
  <button class="icon" aria-label="Clear the selection" title="Escape" onclick={onclose}>×</button>
</div>
<WithinSection {conditions} {index} />
{@render ranked("probability")}
{#if conditions.length > 1}
  <Term name="Ratio" help="Its probability over that in the first condition." {labels}>
    {#snippet value(condition)}{condition ? ratioText(answers[condition]?.log_ratio ?? null) : "×1"}{/snippet}
  </Term>
{/if}

<div class="forms" role="group" aria-label="Forms">
  <Term name="Forms" help="The spellings whose probabilities add up to the answer’s, each with its part as a bar." />
  {#each answers as answer, condition (condition)}
    {@const [source, likeliest] = [conditions[condition], answer.forms[0]]}
    {@const note = condition === 0 && answer.forms.length > 1 ? "These follow the likeliest form." : ""}
    {#if answers.length > 1}<h4><ShapedLabel label={labels[condition] ?? ""} index={condition} /></h4>{/if}
    <FormList {answer} blank={source?.blank} colour={conditionColour(condition)} />
    {#if source && likeliest}<LinkRow offers={{ ...formOffers(source, likeliest), note }} />{/if}
  {/each}
  <div class="help terms">
    {#if forms.some((form) => form.end_logprob !== null)}
      <p>
        <b>Word end</b> is the chance that the word is over, so “cup” gets nothing from “cupboard”, nor “can” from “can’t”.
      </p>
    {/if}
    {#if !blank && forms.some((form) => form.end_logprob === null)}
      <p>
        With <b>no word end counted</b>, as after punctuation or in a script without spaces, a form includes whatever
        begins with it.
      </p>
    {/if}
    {#if forms.some((form) => form.longer_probability > 0)}
      <p><b>Longer forms</b> that begin with this one are subtracted, so that nothing counts twice.</p>
    {/if}
    {#if forms.some((form) => form.retokenized)}
      <p>
        A <b>retokenized</b> form would have shared a token with the prompt’s end, so it was split into tokens alone.
      </p>
    {/if}
  </div>
</div>

{#if blank !== "causal"}
  <Term name="Share" help="Its part of the probability that all the candidates take together." {labels}>
    {#snippet value(condition)}{chanceText(Math.log(answers[condition]?.share ?? 0))}{/snippet}
  </Term>
  {@render ranked("per_token")}
{/if}
{#if !blank}
  {@render ranked("pmi")}
  <Term name="Premise" help="What stands in for the prompt in PMI." {labels}>
    {#snippet value(condition)}<Premise premise={conditions[condition]?.premise ?? ""} />{/snippet}
  </Term>
  <Term name="After the premise" help="Its probability when the model has read only that." {labels}>
    {#snippet value(condition)}{chanceText(answers[condition]?.premise_logprob ?? null)}{/snippet}
  </Term>
{/if}

<style>
  .title {
    display: flex;
    justify-content: space-between;
    gap: 6px;
  }
  .rank {
    display: inline-block;
    min-width: 54px;
    font-size: 12px;
  }
  .forms {
    margin-top: 14px;
    padding-bottom: 12px;
    border-block: 1px solid var(--rule);
  }
  h4 {
    margin: 8px 0 0;
    font-weight: 600;
  }
  .terms p {
    margin-top: 6px;
  }
  b {
    font-weight: 600;
  }
</style>
