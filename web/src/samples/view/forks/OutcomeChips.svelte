<!-- @component How many outputs have each outcome. Each count leads to its outputs. -->
<script lang="ts">
  import type { OutcomeGroup, SampleCondition } from "../../../api/types";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import { shortened } from "../../../study/layout/rows";
  import { colouringsOf } from "../../layout/colouring";
  import type { Figure } from "../selection.svelte";
  import { tallyFigure } from "../statistics/figures";

  interface Props {
    outcomes: OutcomeGroup[];
    kind: OutcomeGroup["kind"];
    conditions: SampleCondition[];
    chosen?: Figure | null;
    onchoose: (figure: Figure) => void;
  }
  const { outcomes, kind, conditions, chosen, onchoose }: Props = $props();

  const colours = $derived(colouringsOf(conditions, outcomes, []).find(({ by }) => by === kind)?.groups);
</script>

<div role="group" aria-label="Outcomes">
  {#each outcomes.filter((group) => group.kind === kind) as { label, shares }, index (index)}
    {@const figure = tallyFigure({ kind, text: label, shares }, conditions)}
    <button class="pill" aria-pressed={chosen?.key === figure.key} onclick={() => onchoose(figure)}>
      <ConditionLabel label={shortened(label, 24)} index={colours?.[index]?.colour ?? null} />
      <b>{shares.reduce((sum, { count }) => sum + count, 0).toLocaleString("en")}</b>
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    color: var(--ink);
  }
  b {
    font-weight: 600;
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--tint);
  }
</style>
