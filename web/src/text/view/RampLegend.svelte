<!-- @component The continuous scale, in slices, since an export cannot draw a gradient. -->
<script lang="ts">
  import type { Shade, Side } from "../layout/marks";
  import { percentAlong, rampTicks, type Ramp } from "../layout/ramp";
  import { shadeStyle } from "./shade-style";

  const { ramp, unit, diverging }: { ramp: Ramp; unit: string; diverging: boolean } = $props();

  const slicesOf = (side: Side, count: number) =>
    Array.from({ length: count }, (_, index): Shade => `ramp-${side}-${Math.round((100 * (index + 0.5)) / count)}`);
  const slices = $derived(
    diverging ? [...slicesOf("first", 25).reverse(), ...slicesOf("second", 25)] : slicesOf("level", 50),
  );
  const ticks = $derived(
    rampTicks(ramp).flatMap((value) => {
      const number = value.toLocaleString("en", { maximumFractionDigits: 2 });
      const isMiddle = value === (diverging ? 0 : ramp.top / 2);
      const text = value === ramp.top ? `≥${number}` : isMiddle ? `${number} ${unit}` : number;
      const percent = percentAlong(ramp, value);
      const places = diverging ? [...new Set([50 - percent / 2, 50 + percent / 2])] : [percent];
      return places.map((place) => ({ text, place }));
    }),
  );
</script>

<div class="ramp">
  <div class="slices">
    {#each slices as shade (shade)}<span style={shadeStyle(shade)}></span>{/each}
  </div>
  <div class="ticks">
    {#each ticks.toSorted((one, other) => one.place - other.place) as { text, place } (place)}
      <span style:left="{place}%">{text}</span>
    {/each}
  </div>
</div>

<style>
  .ramp {
    flex: none;
    width: 250px;
    margin: 2px 12px 0 6px;
  }
  .slices {
    display: flex;
    height: 10px;
    box-shadow: 0 0 0 1px var(--border);
  }
  .slices span {
    flex: 1;
    background: var(--shade);
  }
  /* Each lies under the next, or an SVG would show seams between them. */
  .slices span:not(:last-child) {
    box-shadow: 1px 0 var(--shade);
  }
  .ticks {
    position: relative;
    height: 17px;
  }
  .ticks span {
    position: absolute;
    top: 2px;
    white-space: nowrap;
    translate: -50%;
  }
</style>
