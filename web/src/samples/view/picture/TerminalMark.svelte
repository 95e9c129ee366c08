<!-- @component Where outputs start, end, are cut off, or come and go by ways too rare to draw. -->
<script lang="ts">
  import type { Terminal } from "../../layout/picture";

  const { terminal, colour }: { terminal: Omit<Terminal, "group">; colour: string } = $props();

  const { kind, x, y, depth } = $derived(terminal);
  const half = $derived(Math.max(depth / 2, 3));

  /** A wisp that thins to nothing. */
  function wisp(direction: number): string {
    const [length, tip] = [direction * Math.min(22, 11 + 1.5 * depth), depth / 2 + 2.5];
    return `M${x} ${y - depth / 2}q${0.6 * length} 0 ${length} ${depth / 2 + tip}q${-0.4 * length} -2.5 ${-length} -2.5z`;
  }
</script>

{#if kind === "start"}
  <path
    class="solid"
    data-terminal={kind}
    d="M{x - 6} {y - Math.min(half, 4.5)}L{x - 1} {y}L{x - 6} {y + Math.min(half, 4.5)}z"
  />
{:else if kind === "end"}
  <rect class="solid" data-terminal={kind} x={x + 1} y={y - half} width="2" height={2 * half} />
{:else if kind === "cutOff"}
  <path class="dots" data-terminal={kind} d="M{x + 3.5} {y}h0m3.5 0h0m3.5 0h0" />
{:else}
  <path class="wisp" data-terminal={kind} d={wisp(kind === "fadeIn" ? -1 : 1)} fill={colour} />
{/if}

<style>
  .solid {
    fill: var(--muted);
  }
  .dots {
    stroke: var(--muted);
    stroke-width: 2;
    stroke-linecap: round;
  }
  .wisp {
    opacity: var(--skipping-opacity);
  }
</style>
