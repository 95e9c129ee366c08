<!-- @component What the inspector shows while no answer is chosen. -->
<script lang="ts">
  import type { AnswersCondition } from "../../api/types";
  import { measuresOf, termFor } from "../layout/measures";
  import { counted, probabilityText } from "../../parts/layout/numbers";
  import Premise from "./Premise.svelte";
  import Term from "./Term.svelte";

  const { conditions }: { conditions: AnswersCondition[] } = $props();

  const labels = $derived(conditions.map(({ label }) => label));
  const measures = $derived(measuresOf(conditions));
  const blank = $derived(conditions.find((each) => each.blank)?.blank);
  const sharesPremise = $derived(new Set(conditions.map(({ premise }) => premise)).size === 1);
</script>

<h2>{counted(conditions[0]?.answers.length ?? 0, "candidate")}</h2>
<p class="help">
  Choose a row to see its forms and ranks{conditions.some(({ why }) => why)
    ? " and to explain it, or a word for its effect"
    : ""}.
</p>
{#if blank !== "causal"}
  <Term
    name="No candidate"
    help={blank ? "The chance of anything else in the blank." : "The chance that the text goes on in any other way."}
    {labels}
  >
    {#snippet value(index)}{probabilityText(Math.log(conditions[index]?.other_probability ?? 0))}{/snippet}
  </Term>
{/if}
{#each measures as name (name)}<Term {...termFor(name, blank)} />{/each}
{#if !blank}
  <Term
    name="Premise"
    help="What stands in for the prompt in PMI, which you can set under Options."
    labels={sharesPremise ? labels.slice(0, 1) : labels}
  >
    {#snippet value(index)}<Premise premise={conditions[index]?.premise ?? ""} />{/snippet}
  </Term>
{/if}
{#if conditions.length > 1}
  <Term name="Ratio" help="An answer’s probability over that in the first condition, also under Per token and PMI." />
{/if}
