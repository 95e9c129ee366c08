<!-- @component Whether a pair of conditions differs, and in which phrases. -->
<script lang="ts">
  import type { Statistics } from "../../statistics";
  import type { Comparison, SampleCondition } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import { pText } from "../../layout/statistics-text";
  import { significance } from "../../../api/generated/fields";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import { sharePictureSettings } from "../../../parts/view/picture-settings.svelte";
  import type { SampleSelection } from "../selection.svelte";
  import { conditionsFigure, conditionsKey, withoutLongLabels } from "./figures";
  import PairMatrix from "./PairMatrix.svelte";
  import TallyList from "./TallyList.svelte";

  interface Props {
    statistics: Statistics;
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { statistics, conditions, selection }: Props = $props();

  const { comparisons, phrases, method } = $derived(statistics);
  const start = sharePictureSettings((): { pair: string } => ({ pair: chosenKey }));
  let chosenKey = $state(start.pair ?? "");
  const pair = $derived(comparisons.find(({ a, b }) => conditionsKey([a, b]) === chosenKey) ?? comparisons[0]);
  const labels = $derived(pair ? [pair.a, pair.b].map((index) => conditions[index]?.label ?? "") : []);
  const briefVerdict = $derived(pair ? withoutLongLabels(pair.sentence, labels) : null);

  function choose({ a, b }: Comparison) {
    chosenKey = conditionsKey([a, b]);
    selection.toggleFigure(conditionsFigure(conditions, [a, b]));
  }
</script>

{#if pair}
  {#if conditions.length > 2}
    <PairMatrix {comparisons} {conditions} chosen={pair} onchoose={choose} />
    <p class="help">
      Each pair’s <i>p</i>, adjusted by {method.adjustment === "holm" ? "Holm’s" : "Benjamini and Hochberg’s"} method. It
      is shaded below 0.05.
    </p>
  {/if}
  <div class="verdict">
    {#if briefVerdict}
      {#each [pair.a, pair.b] as index, place (index)}<ConditionLabel label={labels[place] ?? ""} {index} />{/each}
    {/if}
    <p><b>{briefVerdict ?? pair.sentence}</b></p>
    {#if pair.masked}
      {@const { p_adjusted } = pair.masked}
      <p>
        With the prompts’ own words masked, {p_adjusted < significance
          ? "they differ"
          : "there is no evidence of a difference"}
        (<i>p</i>&nbsp;=&nbsp;{pText(p_adjusted)}).
      </p>
    {/if}
  </div>
  <TallyList
    title="Phrases that differ"
    tallies={pair.phrases.flatMap(({ phrase }) => phrases[phrase] ?? [])}
    among={[pair.a, pair.b]}
    first={6}
    {conditions}
    {selection}
  />
  <p class="help">
    {pair.phrases.length ? "These stand out" : "No phrase stands out"} at a false discovery rate of 5%.
  </p>
  {#if pair.masked}
    <p class="help">Masked, since outputs echo their prompt: <bdi>{pair.masked_words.join(", ")}</bdi>.</p>
  {/if}
  <p class="help">
    <i>p</i> is how often shuffling the outputs between the two sets parts them as far{#if pair.shared_prompts}, within
      each of {counted(pair.shared_prompts, "prompt")}{/if}. With {pair.outputs_a.toLocaleString("en")} against {pair.outputs_b.toLocaleString(
      "en",
    )}, the smallest attainable is {pText(pair.smallest_p)}{comparisons.length > 1 ? " before adjustment" : ""}. A high
    <i>p</i> leaves the question open.
  </p>
{:else}
  <p class="muted">A test needs two conditions. Add one with + Compare to see whether their outputs really differ.</p>
{/if}

<style>
  .verdict {
    margin-top: 8px;
    overflow-wrap: anywhere;
  }
  .verdict p {
    margin-top: 4px;
  }
  b {
    font-weight: 600;
  }
</style>
