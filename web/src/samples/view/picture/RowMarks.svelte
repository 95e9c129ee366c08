<!-- @component The ribbons and bars of one row. -->
<script lang="ts">
  import type { Row } from "../../layout/picture";
  import { groupColour } from "./colours";
  import TerminalMark from "./TerminalMark.svelte";

  const { row, pointed, tracing }: { row: Row; pointed: number | null; tracing: boolean } = $props();

  const lit = $derived(pointed === null ? [] : row.ribbons.filter((ribbon) => ribbon.nodes.includes(pointed)));
</script>

<svg width={row.width} height={row.height} aria-hidden="true">
  <g class={{ tracing }}>
    {#each row.ribbons as { shape, kind, group, width }, index (index)}
      <path data-edge class={[kind, { thin: width < 2 }]} d={shape} stroke={groupColour(group)} stroke-width={width} />
    {/each}
    {#each row.terminals as terminal, index (index)}
      <TerminalMark {terminal} colour={groupColour(terminal.group)} />
    {/each}
    {#each row.nodes as { x, y, width, bars }, index (index)}
      {#each bars as bar, place (place)}
        <rect {x} y={y + bar.y} {width} height={bar.depth} fill={groupColour(bar.group)} />
      {/each}
    {/each}
  </g>
  {#each lit as { shape, kind, group, width }, index (index)}
    <path class={kind} d={shape} stroke={groupColour(group)} stroke-width={width} />
  {/each}
  {#each row.trace as shape, index (index)}<path class="trace" data-trace d={shape} />{/each}
</svg>

<style>
  svg {
    position: absolute;
    overflow: visible;
    pointer-events: none;
  }
  svg:dir(rtl) {
    scale: -1 1;
  }
  path {
    fill: none;
  }
  rect {
    fill-opacity: var(--bar-opacity);
  }
  .direct {
    stroke-opacity: var(--direct-opacity);
  }
  .skipping {
    stroke-opacity: var(--skipping-opacity);
  }
  /* A hairline needs more ink than a ribbon to look as pale. */
  .skipping.thin {
    stroke-opacity: calc(1.6 * var(--skipping-opacity));
  }
  .direct.thin {
    stroke-opacity: calc(1.4 * var(--direct-opacity));
  }
  .strand {
    stroke-opacity: var(--strand-opacity);
  }
  .tracing {
    opacity: 0.45;
  }
  .trace {
    stroke: var(--ink);
    stroke-width: 2;
    stroke-linecap: round;
  }
</style>
