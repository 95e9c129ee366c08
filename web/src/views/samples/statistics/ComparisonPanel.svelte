<!-- @component Whether a pair of conditions differs, and in which phrases. -->
<script lang="ts">
  import type { Comparison, Statistics } from "../../../api/statistics";
  import type { SampleCondition } from "../../../api/types";
  import { counted } from "../../../layout/numbers";
  import { pText } from "../../../layout/samples/statistics-text";
  import type { SampleSelection } from "../selection.svelte";
  import { conditionsFigure, conditionsKey, withShortLabels } from "./figures";
  import PairMatrix from "./PairMatrix.svelte";
  import TallyList from "./TallyList.svelte";

  interface Props {
    statistics: Statistics;
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { statistics, conditions, selection }: Props = $props();

  const { comparisons, phrases, method } = $derived(statistics);
  let chosenKey = $state("");
  const pair = $derived(comparisons.find(({ a, b }) => conditionsKey([a, b]) === chosenKey) ?? comparisons[0]);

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
  <p>{withShortLabels(pair.sentence, conditions)}</p>
  {#if pair.masked}
    <p>{withShortLabels(pair.masked.sentence, conditions)}</p>
    <p class="help">Masked, since outputs echo their prompt: <bdi>{pair.masked_words.join(", ")}</bdi>.</p>
  {/if}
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
