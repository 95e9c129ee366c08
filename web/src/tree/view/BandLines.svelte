<script lang="ts">
  import {
    forkIndent,
    keyWidth,
    lineOffset,
    lineWidth,
    rowHeight,
    type Band,
    type Cell,
    type Run,
  } from "../layout/tree-layout";
  import { labelInset } from "../layout/words";
  import { differenceShape, loopDashes, sentimentSigns, type Marks } from "./marks";

  const { band, width, path, marks }: { band: Band; width: number; path: Set<number> | undefined; marks: Marks } =
    $props();

  // On the middle of a pixel, so that a thin line keeps its colour.
  const lineY = (row: number) => row * rowHeight + lineOffset + 0.5;

  function connector({ x, row, forkRow }: Run): string {
    const bend = `a${forkIndent} ${forkIndent} 0 0 0 ${forkIndent} ${forkIndent}`;
    return `M${x - forkIndent} ${lineY(forkRow ?? row)}V${lineY(row) - forkIndent}${bend}`;
  }

  const verdictAt = (cell?: Cell) => cell && marks.sentiments.get(cell.node.id);

  // Siblings share the top of a connector, where the more important one must be painted last.
  const weight = (run: Run) => (path?.has(run.branch.nodes[0]?.id ?? 0) ? 2 : run.branch.role === "dropped" ? 0 : 1);
  const forked = $derived(band.runs.filter((run) => run.forkRow !== null).sort((a, b) => weight(a) - weight(b)));
</script>

<svg {width} height={band.rows * rowHeight} aria-hidden="true">
  {#each forked as run, place (place)}
    <path data-edge class={[run.branch.role, verdictAt(run.cells[0]), { lit: weight(run) === 2 }]} d={connector(run)} />
  {/each}
  {#each band.runs as run, place (place)}
    {@const y = lineY(run.row)}
    {@const verdict = verdictAt(run.cells.at(-1))}
    <g class={[run.branch.role, verdict]}>
      {#each run.cells as { node, x, end, hidesForks }, index (index)}
        {#if hidesForks}<path class="dropped" d="M{x} {y}v9" />{/if}
        <path
          data-edge
          class={[marks.sentiments.get(node.id), { lit: path?.has(node.id), leader: node.logprob === null }]}
          d="M{x} {y}H{end - 1}"
          style:stroke-width={lineWidth(node.logprob ?? -Infinity)}
          stroke-dasharray={node.loop_period === null ? undefined : loopDashes}
        />
        {#if node.edit !== null}
          <circle class={node.forced ? "forced" : "grown"} cx={x + 2} cy={y} r={node.forced ? 3.5 : 2.5} />
        {/if}
        {#if node.id === marks.firstDifference}
          <path class="difference" d="M{x + labelInset} {run.row * rowHeight - 4}{differenceShape}" />
        {/if}
      {/each}
      {#if run.keyAfter}
        <path data-edge class="leader" d="M{run.end + 2} {y}H{Math.max(run.end + 2, width - keyWidth - 2)}" />
      {:else if run.branch.leaf.status === "dropped"}
        <path d="M{run.end + 1.5} {y - 2.5}l5 5m0-5l-5 5" />
      {:else if run.branch.leaf.status === "eos"}
        <path d="M{run.end + 2} {y - 5}v10" style:stroke-width={2} />
      {/if}
      {#if verdict && !run.keyAfter}
        <path d="M{run.end + 0.5} {y - 12}{sentimentSigns[verdict]}" style:stroke-width={1.5} />
      {/if}
      {#if run.keyBefore}<path class="leader" d="M{keyWidth + 2} {y}h5" />{/if}
    </g>
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    overflow: visible;
    fill: none;
    stroke-width: 1.25;
  }
  svg:dir(rtl) {
    scale: -1 1;
  }
  .best {
    stroke: var(--colour);
  }
  .beam {
    stroke: color-mix(in oklab, var(--colour) var(--other-beam-share), var(--paper));
  }
  .dropped {
    stroke: var(--line);
  }
  .negative {
    stroke: var(--negative);
  }
  .neutral {
    stroke: var(--neutral);
  }
  .positive {
    stroke: var(--positive);
  }
  .forced,
  .difference {
    fill: var(--ink);
    stroke: none;
  }
  .grown {
    fill: var(--paper);
  }
  .lit {
    stroke: var(--ink);
  }
  .leader {
    stroke-dasharray: 1.5 2.5;
  }
</style>
