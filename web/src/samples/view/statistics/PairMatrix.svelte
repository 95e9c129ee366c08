<!-- @component The adjusted p of every pair of conditions. A cell chooses its pair. -->
<script lang="ts">
  import type { Comparison, SampleCondition } from "../../../api/types";
  import { pText } from "../../layout/statistics-text";
  import { significance } from "../../../api/generated/fields";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";

  interface Props {
    comparisons: Comparison[];
    conditions: SampleCondition[];
    chosen: Comparison;
    onchoose: (pair: Comparison) => void;
  }
  const { comparisons, conditions, chosen, onchoose }: Props = $props();

  /** With more, a cell is too narrow for its number, which is then in its tooltip. */
  const mostWithNumbers = 6;
  const cellText = (p: number) => (p < 0.001 ? "<.001" : p.toFixed(p < 0.1 ? 3 : 2).replace(/^0/, ""));
  /** There is no room for a long prompt as well as the setting after it. */
  const ending = (label: string) => label.replace(/^.{30,} · (?=[^·]+$)/s, "");
  const hasNumbers = $derived(conditions.length <= mostWithNumbers);
</script>

<!-- Each label is on the diagonal, at the end of its row and the head of its column. -->
<div
  class="matrix"
  role="group"
  aria-label="Adjusted p of each pair"
  style:grid-template-columns="repeat({conditions.length - 1}, minmax(0, {hasNumbers ? 36 : 20}px)) minmax(25%, 1fr)"
>
  {#each conditions as { label }, index (index)}
    <div title={label} style:grid-area="{index + 1} / {index + 1} / auto / -1">
      <ConditionLabel label={ending(label)} {index} />
    </div>
  {/each}
  {#each comparisons as pair, index (index)}
    {@const name = `${conditions[pair.a]?.label ?? ""} against ${conditions[pair.b]?.label ?? ""}: p ${pText(pair.p_adjusted)}`}
    <button
      class={{ low: pair.p_adjusted < significance }}
      style:grid-area="{pair.b + 1} / {pair.a + 1}"
      title={name}
      aria-label={name}
      aria-pressed={pair === chosen}
      onclick={() => onchoose(pair)}>{hasNumbers ? cellText(pair.p_adjusted) : ""}</button
    >
  {/each}
</div>

<style>
  .matrix {
    display: grid;
    gap: 2px;
    margin-top: 10px;
    font-size: 12px;
    line-height: 20px;
  }
  .matrix > div {
    padding-left: 4px;
  }
  button {
    border-radius: 2px;
    box-shadow: inset 0 0 0 1px var(--border);
    text-align: center;
  }
  .low {
    background: var(--level-2);
    box-shadow: none;
  }
  [aria-pressed="true"] {
    box-shadow: inset 0 0 0 2px var(--ink);
  }
</style>
