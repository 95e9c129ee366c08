<script lang="ts">
  import type { Progress } from "../../api/types";
  import { counted, megabytes } from "../layout/numbers";

  interface Props {
    progress: Progress | null;
    runsAhead: number;
    /** What the run is doing, when no model is being fetched. */
    activity?: string | null;
    /** The share of the activity that is done, if known. */
    done?: number;
    stopping?: boolean;
    compact?: boolean;
    onstop: () => void;
  }
  const { progress, runsAhead, activity, done, stopping = false, compact = false, onstop }: Props = $props();

  const title = $derived.by(() => {
    if (stopping) return "Stopping";
    if (progress) return `${progress.stage === "download" ? "Downloading" : "Loading"} ${progress.model}`;
    return runsAhead ? `Waiting for ${counted(runsAhead, "earlier run")}` : (activity ?? "Starting");
  });
  const amount = $derived.by(() => {
    if (!progress?.done_bytes) return null;
    return megabytes(progress.done_bytes) + (progress.total_bytes ? ` of ${megabytes(progress.total_bytes)}` : "");
  });
</script>

<div class={["waiting", { compact }]}>
  <b role="status">{title}</b>
  {#if progress?.total_bytes}
    <progress aria-label={title} value={progress.done_bytes} max={progress.total_bytes}></progress>
  {:else if !progress && done !== undefined}
    <progress aria-label={title} value={done}></progress>
  {:else}
    <progress aria-label={title}></progress>
  {/if}
  <span class="help">{[progress?.file, amount].filter(Boolean).join(" · ")}&nbsp;</span>
  <button class="pill" disabled={stopping} onclick={onstop}>Stop</button>
</div>

<style>
  .waiting {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 10px;
    padding-top: 18vh;
    /* A model that is already loaded answers before this appears, so nothing flashes. */
    animation: appear 0s 0.3s backwards;
  }
  /* Floats, so that what is already drawn stays where it is while the next model loads. */
  .compact {
    position: fixed;
    bottom: 68px;
    left: var(--gutter);
    z-index: 2;
    flex-direction: row;
    padding: 8px 12px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--panel);
  }
  .help {
    font-variant-numeric: tabular-nums;
  }
  .compact progress {
    width: 160px;
  }
  b {
    font-weight: 600;
  }
  progress {
    width: 320px;
    accent-color: var(--ink);
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
