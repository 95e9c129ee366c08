<!-- @component Explains the marks that the diagram has, and no others. -->
<script lang="ts">
  import type { ColourGroup } from "../../layout/colouring";
  import { restGroup, type Terminal } from "../../layout/picture";
  import type { Diagram } from "../../layout/diagram";
  import { conditionColour } from "../../../parts/view/conditions";
  import ColourKey from "./ColourKey.svelte";
  import TerminalMark from "./TerminalMark.svelte";

  /** With no diagram it has only the colours. */
  const { diagram, groups }: { diagram?: Diagram; groups: ColourGroup[] } = $props();

  const rows = $derived(diagram?.panels.flatMap((panel) => panel.rows) ?? []);
  const ribbons = $derived(rows.flatMap((row) => row.ribbons));
  const lines = $derived(rows.flatMap((row) => row.nodes.flatMap((node) => node.label.lines)));
  const kinds = $derived(rows.flatMap((row) => row.terminals.map((terminal) => terminal.kind)));
  const colour = $derived(groups.length > 1 ? "var(--muted)" : conditionColour(0));
  const terminals: [kind: Terminal["kind"], x: number, width: number, meaning: string][] = [
    ["fadeOut", 0, 18, "rarer ways"],
    ["start", 6, 6, "start"],
    ["end", 0, 4, "end"],
    ["cutOff", -2, 10, "cut off"],
  ];
</script>

{#snippet swatch(stroke: string, width: number, opacity: string)}
  <svg width="16" height="10" aria-hidden="true"><path d="M0 5h16" {stroke} stroke-width={width} style:opacity /></svg>
{/snippet}

<ul aria-label="Legend">
  {#if groups.length > 1 && (diagram?.panels.length ?? 1) === 1}<ColourKey {groups} />{/if}
  {#if diagram?.layout === "force"}
    <li>{@render swatch(colour, 1.3, "1")} one output</li>
    <li>larger words are commoner</li>
  {:else if diagram}
    <li>
      <svg width="18" height="10" aria-hidden="true"><path d="M0 1h8v8H0zm10 0h8v3h-8z" fill={colour} /></svg>
      number of outputs
    </li>
  {/if}
  {#if ribbons.some((ribbon) => ribbon.kind === "skipping")}
    <li>{@render swatch(colour, 6, "var(--skipping-opacity)")} through hidden words</li>
  {/if}
  {#each terminals.filter(([kind]) => kinds.includes(kind)) as [kind, x, width, meaning] (kind)}
    <li>
      <svg {width} height="10" aria-hidden="true">
        <TerminalMark
          terminal={{ kind, x, y: kind === "fadeOut" ? 4 : 5, depth: kind === "fadeOut" ? 5 : 8 }}
          {colour}
        />
      </svg>
      {meaning}
    </li>
  {/each}
  {#if lines.some((line) => line.spans.some((span) => span.varied))}
    <li><span class="varied">has other wordings</span></li>
  {/if}
  {#if ribbons.some((ribbon) => ribbon.group === restGroup)}
    <li>{@render swatch("var(--line)", 3, "1")} not kept</li>
  {/if}
  {#if rows.some((row) => row.trace.length)}<li>{@render swatch("var(--ink)", 2, "1")} the chosen output</li>{/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
    color: var(--muted);
    font-size: 12px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .varied {
    text-decoration: underline dotted 1px;
    text-underline-offset: 2px;
  }
</style>
