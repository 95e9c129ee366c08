<!-- @component A model's size, and whether running it would start a download. -->
<script lang="ts">
  import type { ModelEntry } from "../../api/types";
  import { fileSize } from "../layout/numbers";

  const { entry }: { entry: ModelEntry } = $props();
</script>

<span class={{ download: !entry.cached }}>
  {#if !entry.cached}
    <svg viewBox="0 0 12 12" aria-hidden="true"><path d="M6 1v7M3 5l3 3 3-3M2 11h8" /></svg>
  {/if}
  {entry.size_bytes === null ? "" : fileSize(entry.size_bytes)}
  {entry.cached ? "on disk" : "to download"}{entry.fits ? "" : ", too large for the free memory"}
</span>

<style>
  span {
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
    white-space: nowrap;
  }
  .download {
    color: var(--ink);
  }
  svg {
    width: 11px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.2;
    stroke-linecap: round;
    stroke-linejoin: round;
    vertical-align: -1px;
  }
</style>
