<!-- @component The chosen mark in words, and its items. -->
<script lang="ts">
  import type { Member } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import type { Quote } from "../excerpt";
  import type { Design } from "../layout/design";
  import { differenceNotation, itemText, numberText } from "../layout/figures";
  import { listItems, type Entry } from "../layout/items";
  import { describeMark } from "../layout/mark-words";
  import type { Mark } from "../layout/marks";
  import ItemEntry from "./ItemEntry.svelte";
  import Sentence from "./Sentence.svelte";

  interface Props {
    design: Design;
    mark: Mark;
    quote: Quote;
    onopen: (item: number, members: Member[]) => void;
  }
  const { design, mark, quote, onopen }: Props = $props();

  const batch = 30;
  const { study } = $derived(design);
  const { title, detail } = $derived(describeMark(design, mark));
  const { entries, order, tied } = $derived(listItems(design, mark));
  let shown = $state(batch);
  let isReversed = $state(false);
  const listed = $derived(isReversed ? entries.slice(-shown).reverse() : entries.slice(0, shown));

  function figureOf({ value, parts }: Entry): string {
    if (parts.length === 1 && parts[0]) return itemText(study, parts[0].own);
    const isOfVerdicts = study.unit === "share" && Number.isInteger(value);
    const notation = differenceNotation(study);
    return mark.kind === "item" || isOfVerdicts ? "" : numberText(value, notation) + notation.unit;
  }
</script>

<h2 {@attach (heading) => heading.parentElement?.scrollTo({ top: 0 })}><bdi>{title}</bdi></h2>
<!-- The finding may go on where the sentence of its effect stops. -->
{#if !study.finding.startsWith(detail.slice(0, -1))}<p class="muted"><Sentence text={detail} /></p>{/if}
{#if order}
  <p class="help order">
    {#if tied}{counted(entries.length, "item differs", "items differ")}, and {counted(tied, "is", "are")} the same.{/if}
    {#if entries.length > 1}
      {isReversed ? "From the other end." : order}
      <button onclick={() => (isReversed = !isReversed)}>Reverse</button>
    {/if}
  </p>
{/if}
<ol aria-label="Items">
  {#each listed as entry (entry)}
    <li>
      <ItemEntry
        {design}
        {entry}
        figure={figureOf(entry)}
        {quote}
        onopen={() => onopen(entry.item, entry.parts[0]?.own.members ?? [])}
      />
    </li>
  {/each}
</ol>
{#if entries.length > shown}
  <button class="pill" onclick={() => (shown += 3 * batch)}>
    Show more of the other {(entries.length - shown).toLocaleString("en")}
  </button>
{/if}

<style>
  h2 bdi {
    display: block;
    font-size: 15px;
    line-height: 20px;
  }
  p {
    margin-top: 4px;
    overflow-wrap: anywhere;
  }
  .order {
    margin: 6px 0 4px;
  }
  .order button {
    text-decoration: underline;
  }
  li {
    border-top: 1px solid var(--rule);
  }
  .pill {
    margin-top: 8px;
  }
</style>
