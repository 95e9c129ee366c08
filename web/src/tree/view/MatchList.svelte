<!-- @component Which entries of the word lists each condition has, and which they share. -->
<script lang="ts">
  import type { MatchedEntry } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import { conditionColour } from "../../parts/view/conditions";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import type { Selection } from "./figures";
  import type { Subject } from "./subjects";

  interface Props {
    entries: MatchedEntry[];
    subjects: Subject[];
    onselect: (selection: Selection) => void;
  }
  const { entries, subjects, onselect }: Props = $props();

  /** Up to this many conditions each have a column, so that their counts line up. */
  const mostColumns = 8;
  const hasColumns = $derived(subjects.length <= mostColumns);

  const holders = ({ counts }: MatchedEntry) => subjects.filter((_, place) => counts[place]);
  const listsDiffer = $derived(new Set(entries.map((entry) => entry.list)).size > 1);
  const groups = $derived(
    [
      { owner: null, members: entries.filter((entry) => holders(entry).length > 1) },
      ...subjects.map((owner) => ({
        owner,
        members: entries.filter((entry) => holders(entry).every((holder) => holder === owner)),
      })),
    ].filter(({ members }) => members.length),
  );

  /** A row that read only `waiter` would mislead where the trees say `waitress`. */
  const spellings = $derived.by(() => {
    const matches = subjects.flatMap(({ source }) => source.tree.matches ?? []);
    return ({ list, entry }: MatchedEntry) => {
      const texts = matches.flatMap((match) => (match.list === list && match.entry === entry ? match.text : []));
      const others = texts.map((text) => text.toLowerCase()).filter((text) => text !== entry.toLowerCase());
      return [entry, ...new Set(others)].slice(0, 3).join(" / ");
    };
  });

  function goTo({ index, source }: Subject, { list, entry }: MatchedEntry) {
    const match = source.tree.matches?.find((match) => match.list === list && match.entry === entry);
    if (match) onselect({ condition: index, node: match.node });
  }
</script>

{#snippet dot(index: number)}<span class="dot" style:background={conditionColour(index)}></span>{/snippet}

<section aria-label="Matches">
  <h2>Matches</h2>
  <p class="help">
    {entries.length
      ? "How often each tree has an entry. Click a count to go to its first match."
      : "No branch has an entry of the word lists."}
  </p>
  {#each groups as { owner, members } (owner?.index)}
    {#if !owner}
      <div class="heads">
        <h3>Shared</h3>
        {#each hasColumns ? subjects : [] as { index, tree } (index)}
          <span class="cell" title={tree.label}>{@render dot(index)}</span>
        {/each}
      </div>
    {:else if subjects.length > 1}
      <h3><span>Only in</span><ConditionLabel label={owner.tree.label} index={owner.index} /></h3>
    {/if}
    {@const inColumns = hasColumns && !owner}
    <ul class={{ inColumns }}>
      {#each members as entry, place (place)}
        <li>
          <bdi
            >{spellings(entry)}{#if listsDiffer}<span class="help">{entry.list}</span>{/if}</bdi
          >
          {#each inColumns ? subjects : holders(entry) as subject (subject.index)}
            {@const count = entry.counts[subjects.indexOf(subject)] ?? 0}
            {@const name = `${entry.entry}, ${counted(count, "time")} in ${subject.tree.label}`}
            <button
              class="icon cell"
              style:visibility={count ? undefined : "hidden"}
              aria-label={name}
              title={name}
              onclick={() => goTo(subject, entry)}
            >
              {#if !owner && !hasColumns}{@render dot(subject.index)}{/if}{count}
            </button>
          {/each}
        </li>
      {/each}
    </ul>
  {/each}
</section>

<style>
  section {
    margin-bottom: 20px;
  }
  p + ul {
    margin-top: 6px;
  }
  section h3 {
    display: flex;
    gap: 7px;
    margin: 10px 0 2px;
    white-space: nowrap;
  }
  .heads {
    display: flex;
    align-items: baseline;
  }
  section .heads h3 {
    flex: 1;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  .inColumns li {
    flex-wrap: nowrap;
    border-top: 1px solid var(--rule);
  }
  bdi {
    margin-right: auto;
    overflow-wrap: anywhere;
  }
  bdi .help {
    display: inline;
    margin-left: 6px;
  }
  .cell {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 4px;
    width: auto;
    min-width: 24px;
    padding: 0 2px;
    color: var(--ink);
    font-size: inherit;
    font-variant-numeric: tabular-nums;
  }
  .dot {
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>
