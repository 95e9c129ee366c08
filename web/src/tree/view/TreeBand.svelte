<!-- @component One band of a wrapped tree. Words are ordinary text, so Find, copying and every script work. -->
<script lang="ts">
  import type { TreeNode } from "../../api/types";
  import { spoken, tokenGlyphs } from "../../parts/layout/glyphs";
  import { endWidth, keyWidth, lineOffset, rowHeight, type Band, type Run } from "../layout/tree-layout";
  import { fonts, type Measure } from "../../parts/layout/type";
  import { labelInset } from "../layout/words";
  import { fontStyle } from "../../parts/view/measure-text";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import BandLines from "./BandLines.svelte";
  import { nodeElementId } from "./figures";
  import type { Marks } from "./marks";

  interface Props {
    band: Band;
    condition: number;
    width: number;
    marks: Marks;
    measure: Measure;
    selected: number | null;
    path: Set<number> | undefined;
  }
  const { band, condition, width, marks, measure, selected, path }: Props = $props();

  function description(node: TreeNode, percent: string): string {
    if (marks.gaps.has(node.id)) return `left out: ${marks.gaps.get(node.id)}`;
    const notes = [
      marks.matches.get(node.id),
      node.edit !== null && (node.forced ? "forced" : "grown"),
      node.loop_period !== null && "in a loop",
      node.id === marks.firstDifference && "first difference",
      marks.sentiments.get(node.id),
    ];
    return [spoken(tokenGlyphs(node)), percent, ...notes.filter(Boolean)].join(", ");
  }

  /** There is seldom room to write it beside a dropped branch. */
  const fateOf = ({ leaf }: Run["branch"]) =>
    leaf.status === "dropped" ? `Dropped at step ${leaf.end_step ?? "?"}` : undefined;

  /** Words follow one another in the flow of text, each pushed along to its place. */
  function marginBefore(run: Run, index: number): number {
    const [previous, word] = [run.words[index - 1], run.words[index]];
    if (!word) return 0;
    const start = word.x + word.textOffset;
    if (!previous) return start + labelInset - run.x;
    const previousEnd = previous.x + previous.textOffset + previous.textWidth;
    return start - previousEnd - (word.spaced ? measure(" ", run.font) : 0);
  }
</script>

{#snippet key(text: string, x: number, run: Run)}
  <span
    class="key"
    data-label
    style="{fontStyle(fonts.note)};width:{keyWidth}px;inset-inline-start:{x}px;top:{run.row * rowHeight + lineOffset}px"
    aria-hidden="true">{text}</span
  >
{/snippet}

<div
  class={["band", { coloured: marks.colours }]}
  style="--percent-size:{fonts.percent.size}px;--percent-weight:{fonts.percent.weight};--inset:{labelInset}px"
>
  <BandLines {band} {width} {path} {marks} />
  {#each band.runs as run, place (place)}
    {@const top = run.row * rowHeight}
    <div class={run.branch.role} data-run={run.branch.role} title={fateOf(run.branch)}>
      {#each run.cells as { node, percent, x, end }, index (index)}
        <div
          class="cell"
          role="option"
          id={nodeElementId({ condition, node: node.id })}
          aria-label={description(node, percent)}
          aria-selected={node.id === selected}
          data-node={node.id}
          data-status={node.status}
          style="inset-inline-start:{x}px;top:{top}px;width:{end - x}px;height:{rowHeight}px"
        >
          <span data-label="number">{percent}</span>
        </div>
      {/each}
      <div class="words" aria-hidden="true" style="{fontStyle(run.font)};inset-inline-start:{run.x}px;top:{top}px">
        {#each run.words as word, index (index)}{index && word.spaced ? " " : ""}<span
            class="word"
            data-label
            style:margin-inline-start="{marginBefore(run, index)}px"
            >{#each word.pieces as { node, glyphs }, piece (piece)}<span
                data-node={node.id}
                class={{
                  selected: node.id === selected,
                  match: marks.matches.has(node.id),
                  keyword: marks.colours?.has(node.id),
                  gap: marks.gaps.has(node.id),
                }}
                style:--keyword={marks.colours?.get(node.id)}
                title={marks.matches.get(node.id) ?? marks.gaps.get(node.id)}><Glyphs {glyphs} /></span
              >{/each}</span
          >{/each}
      </div>
      {#if run.keyBefore}{@render key(run.keyBefore, 0, run)}{/if}
      {#if run.keyAfter}{@render key(run.keyAfter, width - keyWidth, run)}{/if}
      {#if run.note}
        <span
          class="note"
          data-label
          aria-hidden="true"
          style="{fontStyle(fonts.note)};inset-inline-start:{run.end + endWidth + 2}px;top:{top + lineOffset}px"
          >{run.note}</span
        >
      {/if}
    </div>
  {/each}
</div>

<style>
  .cell,
  .words,
  .note,
  .key {
    position: absolute;
    white-space: pre;
  }
  .cell {
    display: flex;
    align-items: end;
    border-radius: 4px;
    color: var(--muted);
    padding-bottom: 2px;
    line-height: 14px;
    cursor: pointer;
  }
  .cell > span {
    margin: 0 var(--inset);
    direction: ltr;
    font-size: var(--percent-size);
    font-weight: var(--percent-weight);
    unicode-bidi: isolate;
  }
  .cell:hover,
  .cell[aria-selected="true"] {
    color: var(--ink);
  }
  .words {
    margin-top: 3px;
    line-height: 20px;
    pointer-events: none;
  }
  .dropped .words {
    margin-top: 4px;
    color: var(--muted);
  }
  .word {
    unicode-bidi: isolate;
    pointer-events: auto;
    cursor: pointer;
  }
  .word > span {
    border-radius: 2px;
  }
  .gap {
    color: var(--muted);
  }
  .match {
    --highlight: var(--match);
  }
  .coloured .match {
    --highlight: transparent;
  }
  .band .keyword {
    --highlight: var(--keyword);
  }
  .match,
  .keyword {
    background: var(--highlight);
    color: var(--ink);
  }
  :is(.match, .keyword):first-child {
    box-shadow: -2px 0 var(--highlight);
  }
  :is(.match, .keyword):last-child {
    box-shadow: 2px 0 var(--highlight);
  }
  :is(.match, .keyword):only-child {
    box-shadow:
      -2px 0 var(--highlight),
      2px 0 var(--highlight);
  }
  /* Keywords have taken the colours, so a match gets a ring. */
  .coloured .word:has(.match) {
    border-radius: 2px;
    outline: 1px solid var(--ink);
    outline-offset: 1px;
  }
  .word > :hover {
    background: var(--tint);
    box-shadow: 0 0 0 1px var(--tint);
  }
  .word > .selected {
    --mark: var(--paper);
    background: var(--ink);
    color: var(--paper);
  }
  /* A piece inside a word has no room to spread without covering its neighbours. */
  .word > .selected:only-child {
    box-shadow:
      -2px 0 var(--ink),
      2px 0 var(--ink);
  }
  .note,
  .key {
    color: var(--muted);
    line-height: 16px;
    translate: 0 -50%;
  }
  .key {
    border-radius: 8px;
    background: var(--tint);
    text-align: center;
  }
  :is(.best, .beam) .key {
    background: color-mix(in oklab, var(--colour) 20%, var(--paper));
    color: var(--ink);
  }
</style>
