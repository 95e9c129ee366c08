<!-- @component Explains the marks that the trees have, and no others. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { SentimentSource, TreeNode } from "../../api/types";
  import { lineWidth } from "../layout/tree-layout";
  import { conditionColour, shortModelName } from "../../parts/view/conditions";
  import { differenceShape, loopDashes, sentimentSigns, type Marks } from "./marks";
  import type { Subject } from "./subjects";

  interface Props {
    subjects: Subject[];
    marks: Marks[];
    compared: boolean;
    sentiment: SentimentSource | null;
  }
  const { subjects, marks, compared, sentiment }: Props = $props();

  const has = (test: (node: TreeNode) => boolean) => subjects.some(({ tree }) => tree.nodes.some(test));
  const verdicts = ["negative", "neutral", "positive"] as const;
</script>

{#snippet item(name: string, help: string, width: number, shape: Snippet)}
  <li title={help}>
    <svg {width} height="10" viewBox="0 -5 {width} 10" aria-hidden="true">{@render shape()}</svg>{name}
  </li>
{/snippet}

{#snippet widths()}
  {#each [0.05, 0.5, 1] as probability, index (index)}
    <path d="M{9 * index} 0h8" stroke-width={lineWidth(Math.log(probability))} />
  {/each}
{/snippet}
{#snippet best()}<path class="best" d="M0 0h14" />{/snippet}
{#snippet beam()}<path class="beam" d="M0 0h14" />{/snippet}
{#snippet dropped()}<path d="M0 0h10" /><path d="M13-2.5l5 5m0-5l-5 5" stroke-width="1.25" />{/snippet}
{#snippet difference()}<path class="solid" d="M0-3{differenceShape}" />{/snippet}
{#snippet loop()}<path d="M0 0h16" stroke-dasharray={loopDashes} />{/snippet}
{#snippet forced()}<circle class="solid" cx="4" r="3.5" />{/snippet}
{#snippet grown()}<circle class="hollow" cx="4" r="2.5" />{/snippet}

<ul aria-label="Legend" style:--colour={compared ? "var(--ink)" : conditionColour(0)}>
  {@render item(
    "probability",
    "A line’s width, and the percentage under it, is the probability after what came before.",
    27,
    widths,
  )}
  {#if sentiment}
    <li><b>best</b></li>
  {:else}
    {@render item("best", "The winning beam, in bold.", 14, best)}
    {@render item("other beams", "The other final beams.", 14, beam)}
  {/if}
  {@render item("dropped", "No continuation of this branch was likely enough to stay in the beam.", 19, dropped)}
  {#if marks.some((each) => each.firstDifference !== undefined)}
    {@render item("first difference", "Where the winner first differs from the first tree’s.", 9, difference)}
  {/if}
  {#if has((node) => node.loop_period !== null && node.logprob !== null)}
    {@render item("loop", "These tokens repeat those just before them.", 16, loop)}
  {/if}
  {#if has((node) => node.forced)}{@render item("forced", "You chose it.", 8, forced)}{/if}
  {#if has((node) => node.edit !== null && !node.forced)}
    {@render item("grown", "A search that you started found it.", 8, grown)}
  {/if}
  {#if marks.some((each) => each.matches.size)}
    <li><span class={["match", { ringed: marks.some((each) => each.colours) }]}>list match</span></li>
  {/if}
  {#if marks.some((each) => each.gaps.size)}<li>… tokens left out</li>{/if}
  {#if sentiment}
    {#each verdicts as verdict (verdict)}
      <li>
        <svg
          width={verdict === "neutral" ? 14 : 24}
          height="10"
          viewBox="0 -5 {verdict === 'neutral' ? 14 : 24} 10"
          aria-hidden="true"
          style:stroke="var(--{verdict})"
        >
          <path d="M0 0h14" /><path d="M17 0{sentimentSigns[verdict]}" stroke-width="1.5" />
        </svg>{verdict}
      </li>
    {/each}
    <li title={sentiment.model.id}>
      by {shortModelName(sentiment.model.id)}, which reads each branch {sentiment.sees_prompt ? "with" : "without"} the prompt
    </li>
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
    color: var(--muted);
    font-size: 12px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  svg {
    stroke: var(--line);
    stroke-width: 3;
  }
  .best {
    stroke: var(--colour);
  }
  .beam {
    stroke: color-mix(in oklab, var(--colour) var(--other-beam-share), var(--paper));
  }
  .solid {
    fill: var(--ink);
    stroke: none;
  }
  .hollow {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.25;
  }
  .match {
    padding: 0 3px;
    border-radius: 2px;
    background: var(--match);
    color: var(--ink);
  }
  .ringed {
    background: none;
    box-shadow: 0 0 0 1px var(--ink);
  }
</style>
