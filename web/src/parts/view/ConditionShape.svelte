<!-- @component A condition's dot, inside an SVG. Its shape tells conditions apart in print and without colour. -->
<script lang="ts" module>
  const shapes = [
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "M0-5.8L5.8 0 0 5.8-5.8 0z",
    "M-4-4h8v8h-8z",
    "M0-5.5L5.5 4.2h-11z",
    "M0 5.5L5.5-4.2h-11z",
    "M-1.8-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2z",
  ];
</script>

<script lang="ts">
  import { conditionColour } from "./conditions";

  const { index, x = 0, y = 0 }: { index: number; x?: number; y?: number } = $props();

  const isHollow = $derived(Math.floor(index / shapes.length) % 2 === 1);
</script>

<path
  data-condition={index}
  d={shapes[index % shapes.length]}
  transform="translate({x} {y})"
  style:fill={isHollow ? "var(--paper)" : conditionColour(index)}
  style:stroke={isHollow ? conditionColour(index) : "var(--paper)"}
  stroke-width="1.5"
  paint-order={isHollow ? undefined : "stroke"}
/>
