<!-- @component The sentences of the selected passage. Each opens its whole output. -->
<script lang="ts">
  import type { OutputSpan, Passage, SampleCondition } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import { labelOf } from "../../layout/colouring";
  import { percentText, pText } from "../../layout/statistics-text";
  import { spanText } from "../../output-cuts";
  import { useFindings } from "../findings";
  import ConditionCounts from "../inspector/ConditionCounts.svelte";
  import { runningGlyphs } from "../inspector/highlights";
  import OutputItem from "../inspector/OutputItem.svelte";
  import type { SampleSelection } from "../selection.svelte";

  interface Props {
    passage: Passage;
    sizes: number[];
    conditions: SampleCondition[];
    selection: SampleSelection;
  }
  const { passage, sizes, conditions, selection }: Props = $props();

  const findings = useFindings();
  const batch = 60;
  let listed = $state(batch);
  let opened = $state.raw<OutputSpan | null>(null);

  const members = $derived(selection.filter ? passage.members.filter(selection.filter) : passage.members);
  const { colouring } = $derived(findings());
  const all = $derived(sizes.reduce((sum, size) => sum + size, 0));
  const [from, to] = $derived([passage.position_low, passage.position_high].map((at) => `${Math.round(100 * at)}%`));

  const inSight = (block: "start" | "center" | "nearest", selector: string) => (element: HTMLElement) => {
    requestAnimationFrame(() => element.querySelector(selector)?.scrollIntoView({ block }));
  };
</script>

<section aria-label="Passage" {@attach inSight("nearest", "h2")}>
  <div class="title">
    <h2>In {passage.count.toLocaleString("en")} of {counted(all, "output")}</h2>
    <button class="icon" aria-label="Close the passage" onclick={() => (selection.passage = null)}>×</button>
  </div>
  <p class="help">Usually {from === to ? from : `${from} to ${to}`} of the way through.</p>
  {#if conditions.length > 1}
    <ConditionCounts label="Outputs with this passage" {conditions} counts={passage.counts} totals={sizes} />
    {#if passage.p_adjusted !== null}
      <p class="help test">
        {passage.commoner_in === null ? "No difference is shown" : "The difference is beyond chance"} (adjusted
        <i>p</i>
        {passage.p_adjusted < 0.001 ? "< 0.001" : `= ${pText(passage.p_adjusted)}`}).
      </p>
    {/if}
  {/if}
  <ul aria-label="Sentences of the passage">
    {#each members.slice(0, listed) as member (member)}
      {@const condition = conditions[member.condition]}
      {@const output = condition?.outputs[member.output]}
      {@const colour = colouring.colourOf(member)}
      {@const own = findings().outlined(member)?.ownShare}
      {#if condition && output && member === opened}
        <li {@attach inSight("center", "mark.found")}>
          <div role="list">
            <OutputItem
              row={{ ...member, copies: [output] }}
              {condition}
              pattern={null}
              labelled={conditions.length > 1}
              selected={[]}
              pointed={[member]}
              dimmed={false}
              traced
              inGraph
              onclick={() => (opened = null)}
            />
          </div>
        </li>
      {:else}
        <li>
          <button title="Open the whole output" onclick={() => (opened = member)}>
            <span class="facts">
              {#if colouring.groups.length > 1}<ConditionLabel label={labelOf(colouring, colour)} index={colour} />{/if}
              <span>
                Output {member.output + 1} · {Math.round(100 * member.position)}% through{own === undefined
                  ? ""
                  : ` · ${percentText(own)} its own`}
              </span>
            </span>
            <span class="text" dir="auto"><Glyphs glyphs={runningGlyphs(spanText(conditions, member))} /></span>
          </button>
        </li>
      {/if}
    {/each}
  </ul>
  {#if members.length > listed}
    <button class="pill" onclick={() => (listed += batch)}
      >Show more of the {members.length.toLocaleString("en")}</button
    >
  {/if}
</section>

<style>
  .title {
    display: flex;
    justify-content: space-between;
    scroll-margin-top: 60px;
  }
  .test {
    margin-top: 6px;
  }
  ul {
    margin: 8px -8px;
  }
  li > button {
    width: 100%;
    padding: 6px 8px;
    border-top: 1px solid var(--rule);
    outline-offset: -2px;
  }
  li > button:hover {
    background: var(--panel);
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    color: var(--muted);
    font-size: 12px;
  }
  .text {
    display: block;
    line-height: 1.45;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
