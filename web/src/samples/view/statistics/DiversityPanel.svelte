<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import { temperatureCurves } from "../../layout/statistics-charts";
  import { percentText } from "../../layout/statistics-text";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import type { SampleSelection } from "../selection.svelte";
  import DiversityCurves from "./DiversityCurves.svelte";
  import { conditionsFigure, conditionsKey } from "./figures";
  import IntervalBar from "./IntervalBar.svelte";

  const { conditions, selection }: { conditions: SampleCondition[]; selection: SampleSelection } = $props();

  const measures = [
    {
      field: "score",
      title: "Diversity score",
      meaning:
        "The share of word pairs that are distinct in 10 outputs, from 0.1 for copies to 1, with its 95% interval.",
    },
    {
      field: "distinct_share",
      title: "Distinct texts",
      meaning: "Different texts as a share of all outputs.",
    },
    {
      field: "chance_of_new",
      title: "Chance that the next is new",
      meaning: "How likely one more output is to be none of these, going by those seen once.",
    },
  ] as const;
  const curves = $derived(temperatureCurves(conditions));
  const hasSmallSet = $derived(conditions.some(({ diversity }) => diversity && diversity.subset < 10));
</script>

{#if curves}<DiversityCurves {curves} {conditions} {selection} />{/if}
{#each measures as { field, title, meaning } (field)}
  <h2 class="section">{title}</h2>
  <p class="help">
    {meaning}
    {#if field === "score" && hasSmallSet}A score of fewer than 10 outputs cannot be compared with others.{/if}
  </p>
  <ul aria-label={title}>
    {#each conditions as { label, diversity }, index (index)}
      {@const value = diversity?.[field] ?? null}
      {@const { low = null, high = null } = (field === "score" ? diversity : null) ?? {}}
      <li>
        <button
          aria-pressed={selection.figure?.key === conditionsKey([index])}
          onclick={() => selection.toggleFigure(conditionsFigure(conditions, [index]))}
        >
          <ConditionLabel {label} {index} />
          <span>
            {value === null ? "none" : field === "score" ? value.toFixed(2) : percentText(value)}
            {#if low !== null && high !== null}<span class="muted">({low.toFixed(2)} to {high.toFixed(2)})</span>{/if}
          </span>
          <span class="bar"><IntervalBar condition={index} value={value ?? 0} {low} {high} /></span>
        </button>
      </li>
    {/each}
  </ul>
{/each}

<style>
  li {
    margin: 0 -6px;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 1px 8px;
    width: 100%;
    padding: 3px 6px;
    font-size: 12px;
  }
  button:hover,
  [aria-pressed="true"] {
    background: var(--panel);
  }
  .bar {
    grid-column: 1 / -1;
  }
</style>
