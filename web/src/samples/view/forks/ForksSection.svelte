<!-- @component The outcomes, and the words after which one is likelier. -->
<script lang="ts">
  import type { Fork, OutcomeGroup, Outline, SampleCondition } from "../../../api/types";
  import { counted, signed } from "../../../parts/layout/numbers";
  import { shortened } from "../../../study/layout/rows";
  import { percentText, pText } from "../../layout/statistics-text";
  import { useFindings } from "../findings";
  import type { Figure, SampleSelection } from "../selection.svelte";
  import OutcomeChips from "./OutcomeChips.svelte";

  interface Props {
    outcomes: OutcomeGroup[];
    forks: Fork[] | undefined;
    /** While it is the picture. */
    outline: Outline | undefined;
    conditions: SampleCondition[];
    selection: SampleSelection;
    /** Takes a fork's number. Absent where no model is at hand. */
    ontest?: (number: number) => void;
    busy?: boolean;
  }
  const { outcomes, forks, outline, conditions, selection, ontest, busy = false }: Props = $props();

  const findings = useFindings();
  const first = 3;
  let showsAll = $state(false);
  const kind = $derived(outcomes.find((group) => group.kind === findings().colouring.by)?.kind ?? outcomes[0]?.kind);

  function figureOf({ label, members }: Fork): Figure {
    const outputs = conditions.map((_, index) =>
      members.flatMap(({ condition, output }) => (condition === index ? output : [])),
    );
    return { key: JSON.stringify(["fork", label]), label: `with “${shortened(label, 80)}”`, outputs, spans: members };
  }

  function choose(fork: Fork) {
    const passage = fork.is_passage ? (outline?.passages.findIndex(({ label }) => label === fork.label) ?? -1) : -1;
    if (passage >= 0) selection.passage = passage;
    else selection.toggleFigure(figureOf(fork));
  }

  const points = (share: number) => signed(100 * share, 0);
</script>

<section aria-label="Outcomes and forks">
  {#if kind}
    <OutcomeChips
      {outcomes}
      {kind}
      {conditions}
      chosen={selection.figure}
      onchoose={(figure) => selection.toggleFigure(figure)}
    />
  {/if}
  <div class="title">
    <h2 class="section">Forks</h2>
    {#if forks && forks.length > first}
      <button class="help link" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? "Show fewer" : `Show all ${forks.length}`}
      </button>
    {/if}
  </div>
  <p class="help">
    {#if !forks}
      They need a prompt whose outputs differ in their outcomes.
    {:else if !forks.length}
      No word or passage goes with an outcome more than chance allows.
    {:else}
      Words after which an outcome is likelier. That is an association, and need not be a cause.
    {/if}
  </p>
  {#if forks?.length}
    <ol aria-label="Forks">
      {#each showsAll ? forks : forks.slice(0, first) as fork, index (index)}
        {@const { label, outcome, share_with, share_without, count_with, count_without, p_adjusted, test } = fork}
        <li>
          <button
            class="choice"
            aria-pressed={selection.figure?.key === figureOf(fork).key}
            onclick={() => choose(fork)}
          >
            <bdi class="label">{shortened(label.replaceAll("**", ""), 140)}</bdi>
            <span class="help">
              <b>{shortened(outcome, 24)}</b> in <b>{percentText(share_with)}</b> of {count_with.toLocaleString("en")} with
              it, {percentText(share_without)} of {count_without.toLocaleString("en")} without · adjusted&nbsp;<i>p</i>
              {p_adjusted < 0.001 ? "< 0.001" : `= ${pText(p_adjusted)}`}
            </span>
          </button>
          {#if test}
            <p class="test">
              Sampled again: {percentText(test.share_before)} from just before it, {percentText(test.share_after)} from just
              after. That is <b>{points(test.difference)} points</b> (95% interval {points(test.low)} to {points(
                test.high,
              )}), from {counted(test.samples, "sample")} on each side.
            </p>
          {:else if ontest}
            <button class="help link test" disabled={busy} onclick={() => ontest(index + 1)}>Test it by sampling</button
            >
          {/if}
        </li>
      {/each}
    </ol>
  {/if}
</section>

<style>
  section {
    margin-top: 10px;
  }
  .title {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }
  section .title .section {
    margin: 10px 0 2px;
  }
  ol {
    margin: 4px -8px 0;
  }
  .choice {
    padding: 4px 8px;
    overflow-wrap: anywhere;
  }
  [aria-pressed="true"] {
    background: var(--tint);
  }
  .label {
    display: block;
    line-height: 1.3;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  .link {
    text-decoration: underline;
  }
  .test {
    margin: 0 8px 4px;
    font-size: 12px;
  }
</style>
