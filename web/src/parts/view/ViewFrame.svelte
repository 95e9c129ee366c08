<!-- @component What every view has: controls over a picture, an inspector beside it, and a footer. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { controls, picture, inspector, footer }: Record<"controls" | "picture" | "inspector" | "footer", Snippet> =
    $props();
</script>

<div class="view">
  <div class="controls">{@render controls()}</div>
  {@render picture()}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keys must be able to scroll it) -->
  <section class="inspector" aria-label="Inspector" tabindex="0">{@render inspector()}</section>
  <footer>{@render footer()}</footer>
</div>

<style>
  .view {
    display: grid;
    flex: 1;
    grid-template:
      "controls inspector" auto "picture inspector" minmax(0, 1fr) "footer footer" auto / minmax(0, 1fr)
      clamp(286px, 22vw, 380px);
    min-height: 0;
  }
  /* Beside the inspector, the controls would take a second row. */
  @media (width < 1300px) {
    .view {
      grid-template-areas: "controls controls" "picture inspector" "footer footer";
    }
  }
  .controls {
    display: flex;
    grid-area: controls;
    align-items: center;
    gap: 24px;
    min-height: 40px;
    padding: 4px var(--gutter);
    border-bottom: 1px solid var(--rule);
    color: var(--muted);
    font-size: 13px;
  }
  .controls > :global(.wrapping-row) {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 14px;
  }
  .inspector {
    grid-area: inspector;
    padding: 14px var(--gutter) 20px;
    overflow-y: auto;
    outline-offset: -2px;
    scrollbar-width: thin;
    border-left: 1px solid var(--rule);
    font-size: 13px;
  }
  .inspector :global(h2) {
    font-size: 17px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .inspector :global(:is(h3, h2.section)) {
    margin: 18px 0 4px;
    font-size: 12px;
    font-weight: 600;
  }
  /* Only an exported page is this narrow. */
  @media (width < 680px) {
    .view {
      --gutter: 12px;
      flex: none;
      grid-template: "controls" auto "picture" 70dvh "footer" auto "inspector" auto / minmax(0, 1fr);
    }
    .controls {
      flex-wrap: wrap;
      gap: 4px 24px;
    }
    .controls > :global(*) {
      flex-wrap: wrap;
      max-width: 100%;
    }
    .controls > :global(.wrapping-row) {
      flex-basis: 100%;
    }
    .inspector {
      max-height: 90dvh;
      border-top: 1px solid var(--rule);
      border-left: 0;
    }
  }
  footer {
    grid-area: footer;
    padding: 6px var(--gutter);
    border-top: 1px solid var(--rule);
    color: var(--muted);
    font-size: 12px;
  }
</style>
