<!-- @component Outputs, one under another. Rows are added as the end comes near, so their number costs nothing. -->
<script lang="ts">
  import type { SampleCondition } from "../../../api/types";
  import { backlog } from "../../../parts/view/backlog.svelte";
  import { figureStage } from "../../../parts/view/figure-stage.svelte";
  import type { OutputPlace, SampleSelection } from "../selection.svelte";
  import { nodeSpans } from "./highlights";
  import type { OutputRow } from "./output-rows";
  import OutputItem from "./OutputItem.svelte";
  import type { PathIndex } from "./path-index";

  interface Props {
    label: string;
    rows: OutputRow[];
    conditions: SampleCondition[];
    selection: SampleSelection;
    pattern: RegExp | null;
    /** Whether each row names its condition. */
    labelled: boolean;
    paths: PathIndex;
    /** The paths through the selected nodes. */
    through: PathIndex | null;
    /** Beside a picture, only the top of a new list is built before the picture has been drawn. */
    yields?: boolean;
  }
  const { label, rows, conditions, selection, pattern, labelled, paths, through, yields }: Props = $props();

  const isExported = figureStage.wanted;
  const [top, batch] = [10, 40];
  const keyOf = ({ condition, output }: OutputPlace) => output * conditions.length + condition;

  let list: HTMLElement | undefined;
  /** Someone who has scrolled into the list would lose their place if it shrank. */
  const mayShrink = () => yields && (list?.getBoundingClientRect().top ?? 0) >= 0;

  /** Starts again with each new list. */
  let built = $derived(isExported ? rows.length : Math.min(mayShrink() ? top : batch, rows.length));
  const tracedKey = $derived(isExported ? null : selection.traced && keyOf(selection.traced));
  /** An output that was traced from the picture may be far down. */
  const far = $derived(tracedKey === null ? undefined : rows.slice(built).find((row) => keyOf(row) === tracedKey));

  $effect(() => {
    if (built < Math.min(batch, rows.length)) return backlog.add({ distance: () => 0, draw: () => (built = batch) });
  });

  function buildMoreWhenSeen(item: HTMLElement) {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) built += batch;
    });
    observer.observe(item);
    return () => observer.disconnect();
  }

  function toggleTrace({ condition, output }: OutputPlace) {
    selection.traced = tracedKey === keyOf({ condition, output }) ? null : { condition, output };
  }
</script>

{#snippet item(row: OutputRow)}
  {@const path = through?.(row)}
  {@const condition = conditions[row.condition]}
  {#if condition}
    <OutputItem
      {row}
      {condition}
      {pattern}
      {labelled}
      selected={path ? nodeSpans(path, selection.nodes) : []}
      pointed={selection.figure?.spans?.filter((span) => keyOf(span) === keyOf(row)) ?? []}
      dimmed={through !== null && !path}
      traced={keyOf(row) === tracedKey}
      inGraph={!!paths(row)}
      onclick={() => toggleTrace(row)}
    />
  {/if}
{/snippet}

<div bind:this={list} role="list" aria-label={label}>
  {#if far}{#key keyOf(far)}{@render item(far)}{/key}{/if}
  {#each { length: Math.ceil(built / batch) }, index (index)}
    <div class={{ batch: !isExported }}>
      {#each rows.slice(index * batch, Math.min(built, (index + 1) * batch)) as row (keyOf(row))}{@render item(
          row,
        )}{/each}
    </div>
  {:else}
    <div role="listitem" class="none muted">
      {pattern && !selection.figure ? "No output has this text." : "The filter leaves no output."}
    </div>
  {/each}
</div>
{#if built >= batch && built < rows.length}
  {#key built}<div class="near-end" {@attach buildMoreWhenSeen}></div>{/key}
{/if}

<style>
  .none {
    padding: 0 8px;
  }
  /* At every frame the browser asks what it can skip, which for thousands of single rows is slow. */
  .batch + .batch,
  .batch:first-child > :global(*) {
    content-visibility: auto;
    contain-intrinsic-height: auto 80px;
  }
  .batch + .batch {
    contain-intrinsic-height: auto 3200px;
  }
  .near-end {
    height: 400px;
    margin-top: -400px;
    pointer-events: none;
  }
</style>
