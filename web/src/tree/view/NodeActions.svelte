<!-- @component What can be done at a node, or at the root. -->
<script lang="ts">
  import { treeFields } from "../request";
  import { nodesUpTo, textOfNodes } from "../layout/token-paths";
  import CopyButton from "../../parts/view/CopyButton.svelte";
  import type { Change, Explorer } from "./explorer.svelte";
  import { branchOf } from "./figures";
  import NextWords from "./NextWords.svelte";
  import type { Subject } from "./subjects";

  const { subject, id, explorer }: { subject: Subject; id: number; explorer: Explorer } = $props();

  const { tree } = $derived(subject.source);
  const goesOn = $derived(tree.nodes[id]?.status !== "eos");
  const disabled = $derived(!explorer.ready);
  const change = (change: Change) => explorer.change(subject.index, tree, id, change);

  /** A word goes whole, but for any first tokens that other words begin with too. */
  function remove() {
    const word = subject.show === "matches" ? [] : (subject.covers[subject.drawn.get(id) ?? 0] ?? []);
    let first = id;
    for (const { id: earlier } of word.toReversed()) {
      const isOnlyChild = tree.nodes[first]?.parent === earlier && subject.source.children[earlier]?.length === 1;
      if (isOnlyChild) first = earlier;
    }
    explorer.change(subject.index, tree, first, { action: "remove" });
  }

  function branchText(): string {
    const leaf = branchOf(subject.source, id)?.leaf.id ?? id;
    return subject.lead + textOfNodes(nodesUpTo(tree, leaf));
  }
</script>

<div class="heading">
  <h3>Explore from here</h3>
  {#if goesOn}
    <label class="help" title="How far the search goes on after each edit">
      <input
        class="box small"
        type="number"
        min="0"
        max={treeFields.length.items.maximum}
        bind:value={() => explorer.length, (length) => explorer.setLength(length)}
      /> new tokens
    </label>
  {/if}
</div>
<div class="actions">
  {#if goesOn}
    <button
      class="pill"
      title="Search on from here"
      disabled={disabled || !explorer.length}
      onclick={() => change({ action: "grow" })}>Grow</button
    >
    <button
      class="pill"
      title="Keep only the path to here, and search on"
      {disabled}
      onclick={() => change({ action: "restart" })}>Restart</button
    >
  {/if}
  {#if id}
    <button class="pill" title="Remove it, with all that follows" {disabled} onclick={remove}>Remove</button>
    <CopyButton label="Copy branch" text={branchText} />
  {/if}
</div>
{#if goesOn}<NextWords
    {tree}
    {id}
    model={explorer.modelOf(tree)}
    {disabled}
    onchange={change}
    onadd={(token) => explorer.add(subject.index, tree, id, token)}
  />{/if}

<style>
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    margin-bottom: 4px;
  }
  .box.small {
    width: 52px;
    margin-right: 3px;
    height: 24px;
    padding: 0 2px 0 6px;
    color: var(--ink);
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  .actions :global(.pill) {
    padding: 0 7px;
    font-size: 12px;
  }
</style>
