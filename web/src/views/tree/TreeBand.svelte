<!-- @component One band of a wrapped tree. Words are ordinary text, so Find, copying and every script work. -->
<script lang="ts">
  import { spoken, tokenGlyphs } from "../../layout/glyphs";
  import { endWidth, keyWidth, lineOffset, rowHeight, type Band, type Run } from "../../layout/tree-layout";
  import { fonts, type Measure } from "../../layout/type";
  import { labelInset } from "../../layout/words";
  import { fontStyle } from "../measure-text";
  import Glyphs from "../parts/Glyphs.svelte";
  import BandLines from "./BandLines.svelte";
  import { bandGap, nodeElementId } from "./figures";

  interface Props {
    band: Band;
    condition: number;
    width: number;
    measure: Measure;
    selected: number | null;
    path: Set<number> | undefined;
  }
  const { band, condition, width, measure, selected, path }: Props = $props();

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

<div class="band" style:height="{band.rows * rowHeight}px" style:--gap="{bandGap}px">
  <BandLines {band} {width} {path} />
  {#each band.runs as run (run.branch.nodes[0]?.id)}
    {@const top = run.row * rowHeight}
    <div class={run.branch.role} data-run={run.branch.role}>
      {#each run.cells as { node, percent, x, end } (node.id)}
        <div
          class="cell"
          role="option"
          id={nodeElementId({ condition, node: node.id })}
          aria-label="{spoken(tokenGlyphs(node))}, {percent}"
          aria-selected={node.id === selected}
          data-node={node.id}
          data-status={node.status}
          style="inset-inline-start:{x}px;top:{top}px;width:{end - x}px;height:{rowHeight}px"
        >
          <span data-label="number" dir="ltr" style="{fontStyle(fonts.percent)};margin:0 {labelInset}px">{percent}</span
          >
        </div>
      {/each}
      <div class="words" aria-hidden="true" style="{fontStyle(run.font)};inset-inline-start:{run.x}px;top:{top}px">
        {#each run.words as word, index (word.pieces[0]?.node.id)}{index && word.spaced ? " " : ""}<span
            class="word"
            data-label
            style:margin-inline-start="{marginBefore(run, index)}px"
            >{#each word.pieces as { node, glyphs } (node.id)}<span
                data-node={node.id}
                class={{ selected: node.id === selected }}><Glyphs {glyphs} /></span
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
  .band {
    position: relative;
  }
  .band:not(:first-child) {
    margin-top: var(--gap);
  }
  .band:not(:first-child)::before {
    position: absolute;
    inset: calc(var(--gap) / -2) 0 auto;
    border-top: 1px solid var(--rule);
    content: "";
  }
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
