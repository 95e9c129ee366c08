<script lang="ts">
  import { pathTo } from "../layout/branches";
  import { rowHeight, type Band } from "../layout/tree-layout";
  import type { Measure } from "../../parts/layout/type";
  import { walk } from "../layout/walk";
  import { type Direction } from "../../parts/layout/navigation";
  import { conditionColour } from "../../parts/view/conditions";
  import InSightFirst from "../../parts/view/InSightFirst.svelte";
  import { bandGap, bandsHeight, nodeElementId, type Figure } from "./figures";
  import type { Marks } from "./marks";
  import type { Subject } from "./subjects";
  import TreeBand from "./TreeBand.svelte";
  import { settingOf } from "./caption";
  import TreeCaption from "./TreeCaption.svelte";

  interface Props {
    figure: Figure;
    marks: Marks;
    measure: Measure;
    others: Subject[];
    /** Keeps the figure from shrinking, so that those below it stay still. */
    holdHeight: boolean;
    /** A drawn node, or 0 for the root. */
    selected: number | null;
    onselect: (node: number | null) => void;
  }
  const { figure, marks, measure, others, holdHeight, selected, onselect }: Props = $props();

  const { tree, index, caption, rightToLeft } = $derived(figure.subject);
  const path = $derived(selected === null ? undefined : pathTo(tree, selected));

  /** What the prompt alone does not tell apart. */
  const setting = $derived(settingOf(tree, others));

  let tallest = 4 * rowHeight;
  const heldHeight = $derived(holdHeight ? (tallest = Math.max(tallest, bandsHeight(figure.bands))) : 0);

  const holdsSelection = ({ runs }: Band) =>
    !!selected && runs.some(({ cells }) => cells.some(({ node }) => node.id === selected));

  function onkeydown(event: KeyboardEvent) {
    const [ArrowLeft, ArrowRight] = rightToLeft ? (["on", "back"] as const) : (["back", "on"] as const);
    const directions: Partial<Record<string, Direction>> = { ArrowLeft, ArrowRight, ArrowUp: "up", ArrowDown: "down" };
    const direction = directions[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const first = figure.subject.children[0]?.[0]?.id ?? 0;
    // The root is the prompt, which lies before the first tokens.
    if (direction === "back" && selected !== null && !tree.nodes[selected]?.parent) onselect(0);
    else onselect(selected ? walk(figure.subject, figure.bands, selected, direction) : first);
  }

  function onclick({ target }: MouseEvent) {
    const node = (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
    onselect(node ? Number(node) : null);
  }
</script>

<figure
  data-condition={index}
  dir={rightToLeft ? "rtl" : "ltr"}
  style:width="{figure.width}px"
  style:--colour={conditionColour(index)}
>
  <TreeCaption {caption} {setting} indent={figure.indent} selected={selected === 0} onselect={() => onselect(0)} />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is a list box, unless every token has been removed) -->
  <div
    role={figure.bands.length ? "listbox" : "group"}
    tabindex="0"
    aria-label="{tree.chat ? 'Tokens of the reply to' : 'Tokens after'} {tree.label || 'the start token'}"
    aria-activedescendant={selected ? nodeElementId({ condition: index, node: selected }) : undefined}
    style:min-height="{Math.max(heldHeight, rowHeight)}px"
    {onkeydown}
    {onclick}
  >
    {#each figure.bands as band, number (number)}
      <div class="band" style:--gap="{bandGap}px">
        <InSightFirst
          height={band.rows * rowHeight}
          content={{ layout: band, width: figure.width, marks, selected, path }}
          urgent={holdsSelection(band)}
        >
          {#snippet children({ layout: band, width, marks, selected, path })}
            <TreeBand {band} condition={index} {width} {marks} {measure} {selected} {path} />
          {/snippet}
        </InSightFirst>
      </div>
    {/each}
  </div>
</figure>

<style>
  figure {
    position: relative;
  }
  .band + .band {
    position: relative;
    margin-top: var(--gap);
  }
  .band + .band::before {
    position: absolute;
    inset: calc(var(--gap) / -2) 0 auto;
    border-top: 1px solid var(--rule);
    content: "";
  }
  [tabindex] {
    border-radius: 2px;
    outline-offset: 8px;
  }
  /* Once a token is selected, it shows where the focus is. */
  [aria-activedescendant] {
    outline: 0;
  }
</style>
