<!-- @component One item behind a mark: its value in each of the mark's cells, with the texts that it came from. -->
<script lang="ts">
  import ShapeIcon from "../../parts/view/ShapeIcon.svelte";
  import type { Excerpt, Quote } from "../excerpt";
  import { itemLabel, labelIn, levelIndex, seriesOf, type Design } from "../layout/design";
  import { itemText } from "../layout/figures";
  import type { Entry } from "../layout/items";
  import { shortened } from "../layout/rows";

  interface Props {
    design: Design;
    entry: Entry;
    /** Its value or difference, where that says more than its parts. */
    figure: string;
    quote: Quote;
    onopen: () => void;
  }
  const { design, entry, figure, quote, onopen }: Props = $props();

  const [mostParts, mostQuoted, longestText] = [24, 2, 240];
  const { study, cells } = $derived(design);
  const differing = $derived(
    study.factors.filter((factor) => new Set(entry.parts.map(({ cell }) => levelIndex(cells[cell], factor))).size > 1),
  );
  const parts = $derived(
    entry.parts.slice(0, mostParts).map(({ cell, own }) => ({
      cell,
      label: shortened(labelIn(cells[cell], differing), 44),
      series: seriesOf(design, cells[cell]),
      value: itemText(study, own),
      excerpts: own.members.slice(0, mostQuoted).map(quote),
      more: own.members.length - mostQuoted,
    })),
  );
  const label = $derived(itemLabel(study, entry.item));
  const context = $derived(parts[0]?.excerpts[0]?.context ?? "");
  /** As when two models read the same pair. */
  const sharesTexts = $derived(
    parts.length > 1 &&
      new Set(parts.map(({ excerpts }) => JSON.stringify(excerpts.map(({ text, measured }) => [text, measured]))))
        .size === 1,
  );
  const sharesNotes = $derived(
    new Set(parts.map(({ excerpts }) => String(excerpts.map(({ note }) => note)))).size === 1,
  );
  const isQuoted = $derived(parts.some(({ excerpts }) => excerpts[0]?.text === label));

  function piecesOf({ text, measured }: Excerpt): [string, string, string] {
    if (!measured) return [shortened(text, longestText), "", ""];
    const letters = Array.from(text);
    const from = Math.max(0, measured.start - longestText / 2);
    return [
      (from ? "…" : "") + letters.slice(from, measured.start).join(""),
      shortened(letters.slice(measured.start, measured.end).join(""), longestText),
      shortened(letters.slice(measured.end).join(""), longestText / 2),
    ];
  }
</script>

{#snippet quoted(excerpt: Excerpt, note = "")}
  {@const [before, measured, after] = piecesOf(excerpt)}
  <span class="text" dir="auto"
    >{before}<b>{measured}</b>{after}{#if !excerpt.text}<span class="muted">(empty)</span>{/if}
    {#if note}<bdi class={["note muted", { isLong: note.length > 24 }]}>{note}</bdi>{/if}</span
  >
{/snippet}

<button title="Open this item" onclick={onopen}>
  <span class="head">
    {#if figure}<b>{figure}</b>{/if}
    {#if !isQuoted}<bdi class="muted">{shortened(label, longestText)}</bdi>{/if}
  </span>
  {#if context && !context.includes(label)}<span class="text muted" dir="auto">{shortened(context, longestText)}</span
    >{/if}
  {#if sharesTexts}
    {#each parts[0]?.excerpts ?? [] as excerpt, index (index)}{@render quoted(
        excerpt,
        sharesNotes ? excerpt.note : "",
      )}{/each}
  {/if}
  {#each parts as { cell, label, series, value, excerpts, more } (cell)}
    {#if parts.length > 1}
      <span class="part muted">
        {#if series !== null}<ShapeIcon index={series} />{/if}
        <bdi>{label}</bdi><span class="value">{value}</span>
      </span>
    {/if}
    {#if !sharesTexts}
      {#each excerpts as excerpt, index (index)}{@render quoted(
          excerpt,
          excerpt.note === value ? "" : excerpt.note,
        )}{/each}
      {#if more > 0}<span class="help">and {more.toLocaleString("en")} more</span>{/if}
    {/if}
  {/each}
  {#if entry.parts.length > mostParts}<span class="help">and {entry.parts.length - mostParts} more cells</span>{/if}
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px;
    width: calc(100% + 16px);
    margin: 0 -8px;
    padding: 7px 8px;
    border-radius: 6px;
    overflow-wrap: anywhere;
  }
  button:hover {
    background: var(--panel);
  }
  b {
    font-weight: 600;
  }
  .note {
    display: inline-block;
  }
  .isLong {
    display: block;
    margin-bottom: 2px;
  }
  .note,
  .part,
  .head bdi {
    font-size: 12px;
  }
  .part {
    display: flex;
    align-items: center;
    gap: 5px;
    margin-top: 2px;
  }
  .value {
    flex: none;
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
</style>
