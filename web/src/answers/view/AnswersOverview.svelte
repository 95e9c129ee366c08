<!-- @component What the inspector shows while no answer is chosen. -->
<script lang="ts">
  import type { AnswersCondition } from "../../api/types";
  import { answerMeasures } from "../layout/measures";
  import { counted, probabilityText } from "../../parts/layout/numbers";
  import Premise from "./Premise.svelte";
  import Term from "./Term.svelte";

  const { conditions }: { conditions: AnswersCondition[] } = $props();

  const labels = $derived(conditions.map(({ label }) => label));
  const sharesPremise = $derived(new Set(conditions.map(({ premise }) => premise)).size === 1);
</script>

<h2>{counted(conditions[0]?.answers.length ?? 0, "candidate")}</h2>
<p class="help">Choose a row to see its forms and ranks.</p>
<Term name="No candidate" help="The chance that the text goes on in any other way." {labels}>
  {#snippet value(index)}{probabilityText(Math.log(conditions[index]?.other_probability ?? 0))}{/snippet}
</Term>
{#each Object.values(answerMeasures) as { name, help } (name)}<Term {name} {help} />{/each}
<Term
  name="Premise"
  help="What stands in for the prompt in PMI, which you can set under Options."
  labels={sharesPremise ? labels.slice(0, 1) : labels}
>
  {#snippet value(index)}<Premise premise={conditions[index]?.premise ?? ""} />{/snippet}
</Term>
{#if conditions.length > 1}
  <Term
    name="Ratio"
    help="An answer’s probability over that in the first condition, whichever measure is on the axis."
  />
{/if}
