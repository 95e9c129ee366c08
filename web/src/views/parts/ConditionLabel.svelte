<script lang="ts">
  import { proseGlyphs } from "../../layout/glyphs";
  import { conditionColour } from "../conditions";
  import Glyphs from "./Glyphs.svelte";

  /** A null index is for a condition that is not drawn, and so has no colour. */
  const { label, index }: { label: string; index: number | null } = $props();
</script>

<span class="condition" title={label}>
  <span class="dot" style:background={index === null ? "var(--border)" : conditionColour(index)}></span>
  <bdi
    >{#if label}<Glyphs glyphs={proseGlyphs(label.slice(0, 200))} />{:else}<i>(empty)</i>{/if}</bdi
  >
</span>

<style>
  .condition {
    display: flex;
    align-items: center;
    gap: 7px;
    min-width: 0;
  }
  .dot {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  i {
    color: var(--muted);
    font-style: normal;
  }
</style>
