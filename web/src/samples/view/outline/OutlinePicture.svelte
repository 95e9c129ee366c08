<!-- @component Recurring passages, each with how many outputs have it and where. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { proseGlyphs } from "../../../parts/layout/glyphs";
  import { conditionColour } from "../../../parts/view/conditions";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import { fontStyle } from "../../../parts/view/measure-text";
  import { labelOf, type Colouring } from "../../layout/colouring";
  import { labelFont, outlineColumns, outlineSizes, stripSteps, type PassageRow } from "../../layout/outline-rows";
  import IntervalBar from "../statistics/IntervalBar.svelte";

  interface Props {
    rows: PassageRow[];
    conditions: { label: string }[];
    colouring: Colouring;
    width: number;
    selected: number | null;
    /** The labels of the passages that are forks. */
    forks: string[];
    onselect?: (index: number | null) => void;
    /** What opens under the selected passage. */
    children?: Snippet<[PassageRow]>;
  }
  const { rows, conditions, colouring, width, selected, forks, onselect, children }: Props = $props();

  const { line, bar, padding, heading } = outlineSizes;
  const { gap, bars: barsWidth, strip } = $derived(outlineColumns(width));
  const sections = $derived(
    [...new Set(rows.map(({ passage }) => passage.commoner_in))].map((commoner) => ({
      commoner,
      rows: rows.filter(({ passage }) => passage.commoner_in === commoner),
    })),
  );
  const sizes = $derived([...new Set(rows[0]?.bars.map(({ of }) => of.toLocaleString("en")))]);

  function titleOf(commoner: number | null): string {
    if (commoner !== null) return `Commoner in ${conditions[commoner]?.label ?? ""}`;
    return conditions.length > 1 ? "Not shown to differ" : "Recurring passage, in one output’s words";
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = [...(event.currentTarget.closest(".outline")?.querySelectorAll<HTMLElement>("button.row") ?? [])];
    const next = all[all.indexOf(event.currentTarget) + step];
    next?.focus();
    if (selected !== null) next?.click();
  }
</script>

<div
  class="outline"
  style:--columns="minmax(0, 1fr) {barsWidth}px {strip}px"
  style="--gap:{gap}px;--label-line:{line}px;--bar:{bar}px;--padding:{padding}px;--heading:{heading}px"
>
  {#each sections as { commoner, rows }, place (commoner)}
    <div class="heading">
      <h2 class={{ named: conditions.length > 1 }} data-label><bdi>{titleOf(commoner)}</bdi></h2>
      {#if !place}
        <span data-label>Outputs{sizes.length === 1 ? `, of ${sizes[0]}` : ""}</span>
        <span class="axis">
          <span data-label>start</span>{#if strip > 190}<span data-label>where it comes</span>{/if}<span data-label
            >end</span
          >
        </span>
      {/if}
    </div>
    <ul aria-label={conditions.length > 1 ? titleOf(commoner) : "Passages"}>
      {#each rows as row (row.index)}
        {@const { index, passage, label, bars } = row}
        <li class={{ selected: index === selected }}>
          <button
            class="row"
            aria-expanded={index === selected}
            onclick={() => onselect?.(index === selected ? null : index)}
            {onkeydown}
          >
            <span class="label" style={fontStyle(labelFont)} dir="auto" data-label
              ><Glyphs glyphs={proseGlyphs(label)} />{#if passage.form !== "prose"}<span class="tag"
                  >{passage.form}</span
                >{/if}{#if forks.includes(passage.label)}<span class="tag">fork</span>{/if}</span
            >
            <span>
              {#each bars as { colour, count, of } (colour)}
                <span class="count" title="{labelOf(colouring, colour)}: {count} of {of}">
                  <IntervalBar condition={colour} value={count / of} />
                  <span class={{ muted: !count }} data-label>{count.toLocaleString("en")}</span>
                </span>
              {/each}
            </span>
            <svg width={strip} height={bar * bars.length} aria-hidden="true">
              {#each bars as { colour, steps, of }, at (colour)}
                <path d="M0 {bar * (at + 0.5)}H{strip}" />
                {#each Object.entries(steps) as [step, count] (step)}
                  <rect
                    x={(Number(step) * (strip - 2)) / (stripSteps - 1)}
                    y={bar * at + 1.5}
                    width="2"
                    height={bar - 3}
                    fill={conditionColour(colour)}
                    fill-opacity={Math.min(1, 0.25 + (12 * count) / Math.max(of, 40))}
                  />
                {/each}
              {/each}
            </svg>
          </button>
          {#if index === selected}{@render children?.(row)}{/if}
        </li>
      {/each}
    </ul>
  {/each}
</div>

<style>
  .heading,
  .row {
    display: grid;
    grid-template-columns: var(--columns);
    align-items: center;
    column-gap: var(--gap);
  }
  .heading {
    min-height: var(--heading);
    color: var(--muted);
    font-size: 12px;
  }
  h2 {
    font: inherit;
    overflow-wrap: anywhere;
  }
  .named {
    color: var(--ink);
    font-weight: 600;
  }
  .axis {
    display: flex;
    justify-content: space-between;
  }
  li {
    margin: 0 -8px;
    border-radius: 6px;
  }
  li:hover,
  .selected {
    background: var(--panel);
  }
  .row {
    width: 100%;
    padding: var(--padding) 8px;
    border-radius: 6px;
    outline-offset: -2px;
  }
  .selected .row {
    background: var(--tint);
  }
  .label {
    line-height: var(--label-line);
    overflow-wrap: anywhere;
  }
  .tag {
    margin-inline-start: 8px;
    color: var(--muted);
    font-size: 12px;
    line-height: 1;
  }
  .count {
    display: grid;
    grid-template-columns: minmax(0, 1fr) min(36px, 42%);
    align-items: center;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    line-height: var(--bar);
    text-align: right;
  }
  path {
    stroke: var(--rule);
  }
</style>
