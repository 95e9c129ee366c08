<!-- @component A line across the page. A warning or an error begins with its name in bold. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { kind, children }: { kind?: "warning" | "error"; children: Snippet } = $props();
</script>

<div class={["notice", kind]} role={kind === "error" ? "alert" : "status"}>{@render children()}</div>

<style>
  .notice {
    display: flex;
    flex: none;
    align-items: center;
    gap: 16px;
    padding: 8px var(--gutter);
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .warning {
    background: var(--warning);
  }
  .warning :global(div) {
    max-height: 20vh;
    overflow-y: auto;
  }
  .error {
    background: var(--error);
  }
  .notice :global(b) {
    font-weight: 600;
  }
  :is(.warning, .error) :global(b) {
    margin-right: 6px;
  }
</style>
