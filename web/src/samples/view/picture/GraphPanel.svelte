<!-- @component One word graph: of every condition, or of one among several side by side. -->
<script lang="ts">
  import { tick } from "svelte";
  import { counted } from "../../../parts/layout/numbers";
  import type { WordGraph } from "../../../api/types";
  import { labelOf, type Colouring } from "../../layout/colouring";
  import { panelTitleHeight, type Panel } from "../../layout/diagram";
  import { walkNodes } from "../../layout/walk-nodes";
  import type { Direction } from "../../../parts/layout/navigation";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import InSightFirst from "../../../parts/view/InSightFirst.svelte";
  import { describeNode } from "./captions";
  import NodeLabel from "./NodeLabel.svelte";
  import RowMarks from "./RowMarks.svelte";

  interface Props {
    panel: Panel;
    graph: WordGraph;
    colouring: Colouring;
    selected: readonly number[];
    blended: boolean;
    ontoggle?: (node: number) => void;
  }
  const { panel, graph, colouring, selected, blended, ontoggle }: Props = $props();

  const prefix = $props.id();
  let hovered = $state<number | null>(null);
  let walkedTo = $state<number | null>(null);

  const isDrawn = (id: number | null) => panel.rows.some((row) => row.nodes.some((node) => node.id === id));
  const current = $derived(isDrawn(walkedTo) ? walkedTo : null);
  const tracing = $derived(panel.rows.some((row) => row.trace.length));
  const title = $derived(panel.condition === null ? undefined : labelOf(colouring, panel.condition));

  function nodeAt({ target }: Event): number | null {
    const id = (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
    return id ? Number(id) : null;
  }

  function onclick(event: MouseEvent) {
    walkedTo = nodeAt(event);
    // The node is about to move from under the pointer.
    hovered = null;
    if (walkedTo !== null) ontoggle?.(walkedTo);
  }

  async function onkeydown(event: KeyboardEvent) {
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    const [ArrowLeft, ArrowRight] = panel.rightToLeft ? (["on", "back"] as const) : (["back", "on"] as const);
    const directions: Partial<Record<string, Direction>> = { ArrowLeft, ArrowRight, ArrowUp: "up", ArrowDown: "down" };
    const direction = directions[event.key];
    if (direction) {
      event.preventDefault();
      walkedTo = walkNodes(panel.rows, current, direction);
      await tick();
      document.getElementById(`${prefix}-${walkedTo}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (["Enter", " "].includes(event.key) && current !== null) {
      event.preventDefault();
      ontoggle?.(current);
    }
  }
</script>

<figure data-condition={panel.condition}>
  {#if title !== undefined}
    <figcaption style:min-height="{panelTitleHeight}px">
      <ConditionLabel label={title} index={panel.condition ?? 0} />
      <span class="muted">{counted(panel.outputs, "output")}</span>
    </figcaption>
  {/if}
  {#if panel.rows.length}
    <div
      role="listbox"
      tabindex="0"
      dir={panel.rightToLeft ? "rtl" : "ltr"}
      aria-label={title === undefined ? "Word graph" : `Word graph of ${title}`}
      aria-multiselectable="true"
      aria-activedescendant={current === null ? undefined : `${prefix}-${current}`}
      {onclick}
      {onkeydown}
      onpointermove={(event) => (hovered = nodeAt(event))}
      onpointerleave={() => (hovered = null)}
    >
      {#each panel.rows as row, index (index)}
        <div class="row" style:width="{row.width}px">
          <InSightFirst
            height={row.height}
            content={{ layout: row, graph, tracing, blended }}
            urgent={row.nodes.some((node) => node.id === current)}
          >
            {#snippet children({ layout: row, graph, tracing, blended })}
              <RowMarks {row} pointed={hovered} {tracing} />
              {#each row.nodes as node, place (place)}
                <NodeLabel
                  {node}
                  id="{prefix}-{node.id}"
                  title={describeNode(node, graph.nodes[node.id], colouring)}
                  selected={selected.includes(node.id)}
                  current={node.id === current}
                  dimmed={tracing ? !node.traced : !node.counts.length}
                  {blended}
                />
              {/each}
            {/snippet}
          </InSightFirst>
        </div>
      {/each}
    </div>
  {:else}
    <p class="muted">No words to draw.</p>
  {/if}
</figure>

<style>
  figcaption {
    display: flex;
    align-items: start;
    gap: 10px;
    font-size: 13px;
    font-weight: 600;
  }
  figcaption .muted {
    flex: none;
    font-weight: 400;
  }
  [role="listbox"] {
    border-radius: 2px;
    outline-offset: 6px;
  }
  /* Once the keyboard is on a node, that shows where the focus is. */
  [aria-activedescendant] {
    outline: 0;
  }
  .row {
    position: relative;
  }
  .row + .row {
    margin-top: var(--row-gap);
  }
  .row + .row::before {
    position: absolute;
    inset: calc(var(--row-gap) / -2) 0 auto;
    border-top: 1px solid var(--rule);
    content: "";
  }
</style>
