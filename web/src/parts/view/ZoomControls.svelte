<script lang="ts">
  import { zoomSteps } from "../layout/navigation";

  let { zoom = $bindable(), onfit }: { zoom: number; onfit: () => void } = $props();

  const smaller = $derived(zoomSteps.findLast((step) => step < zoom));
  const larger = $derived(zoomSteps.find((step) => step > zoom));
</script>

<div role="group" aria-label="Zoom" data-repeats>
  <button class="icon" aria-label="Zoom out" disabled={!smaller} onclick={() => (zoom = smaller ?? zoom)}>−</button>
  <button class="icon word" title="Back to 100%" onclick={() => (zoom = 1)}>{Math.round(100 * zoom)}%</button>
  <button class="icon" aria-label="Zoom in" disabled={!larger} onclick={() => (zoom = larger ?? zoom)}>+</button>
  <button class="icon word" title="The largest zoom that needs no scrolling" onclick={onfit}>Fit</button>
</div>

<style>
  div {
    display: flex;
    margin: 0 -12px 0 auto;
  }
  .word {
    width: 42px;
    padding: 0;
    font-size: inherit;
  }
</style>
