<!-- @component The rows as one list, which the arrows walk. -->
<script lang="ts">
  import { tick } from "svelte";
  import { gapHeight, type DotPlot } from "../layout/dot-plot";
  import { counted } from "../../parts/layout/numbers";
  import { backlog } from "../../parts/view/backlog.svelte";
  import PlotRow from "./PlotRow.svelte";

  interface Props {
    plot: DotPlot;
    /** Roughly the part of the plot that is on the screen. */
    inSight: { top: number; bottom: number };
    selected: number | null;
  }
  let { plot, inSight, selected = $bindable() }: Props = $props();

  /** Up to this many rows are all drawn, so that the browser's Find sees them: those in sight first, then batches. */
  const mostDrawn = 400;
  const batch = 25;
  const id = $props.id();

  const { rows, gap } = $derived(plot);
  const selectedPlace = $derived(rows.findIndex(({ answer }) => answer === selected));
  const spareHeight = $derived(rows.length > mostDrawn ? 600 : 0);
  /** Starts again with each new plot. */
  let drawnAnyway = $derived(Math.min(batch, plot.rows.length));
  const drawnPlaces = $derived(
    rows.flatMap(({ top, height }, place) => {
      const isNear = top + height > inSight.top - spareHeight && top < inSight.bottom + spareHeight;
      return isNear || place < drawnAnyway || place === selectedPlace ? [place] : [];
    }),
  );

  $effect(() => {
    if (rows.length > mostDrawn || drawnAnyway >= rows.length) return;
    return backlog.add({ distance: () => 0, draw: () => (drawnAnyway += batch) });
  });

  const gridSpans = $derived(
    gap
      ? [
          [0, gap.top],
          [gap.top + gapHeight, plot.height],
        ]
      : [[0, plot.height]],
  );
  const gridLine = (x: number) => gridSpans.map(([top, bottom]) => `M${x} ${top}V${bottom}`).join("");

  async function onkeydown(event: KeyboardEvent) {
    const places: Partial<Record<string, number>> = {
      ArrowDown: selectedPlace + 1,
      ArrowUp: selectedPlace - 1,
      PageDown: selectedPlace + 20,
      PageUp: selectedPlace - 20,
      Home: 0,
      End: Infinity,
    };
    const place = places[event.key];
    if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    selected = rows[Math.max(0, Math.min(rows.length - 1, place))]?.answer ?? null;
    await tick();
    document.getElementById(`${id}-${selected}`)?.scrollIntoView({ block: "nearest" });
  }
</script>

<svg
  width={plot.width}
  height={plot.height}
  role="listbox"
  aria-label="Answers"
  aria-activedescendant={selectedPlace < 0 ? undefined : `${id}-${selected}`}
  tabindex="0"
  {onkeydown}
>
  <g aria-hidden="true">
    {#each plot.axis.ticks as { x, text } (text)}<path class={{ origin: text === "0" }} d={gridLine(x)} />{/each}
    {#if plot.ratios?.hasBars}<path class="origin" d={gridLine(plot.ratios.x(0))} />{/if}
    {#if gap}
      <text data-label x={(plot.axis.left + plot.axis.right) / 2} y={gap.top + gapHeight / 2}>
        {counted(gap.count, "more candidate")}, not drawn
      </text>
    {/if}
  </g>
  {#each drawnPlaces as place (place)}
    {@const row = rows[place]}
    {#if row}
      <PlotRow
        id="{id}-{row.answer}"
        {plot}
        {row}
        {place}
        selected={place === selectedPlace}
        onselect={() => (selected = row.answer)}
      />{/if}
  {/each}
</svg>

<style>
  svg {
    display: block;
    overflow: visible;
    border-radius: 4px;
    outline: 0;
  }
  svg:focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--ink);
  }
  svg:focus-visible :global([aria-selected="true"] .band) {
    stroke: var(--ink);
  }
  path {
    stroke: var(--rule);
  }
  .origin {
    stroke: var(--line);
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    text-anchor: middle;
    dominant-baseline: central;
  }
</style>
