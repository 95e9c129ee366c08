<!-- @component A line across the page. A warning or an error begins with its name in bold. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    kind?: "warning" | "error";
    dismissible?: boolean;
    children: Snippet;
  }
  const { kind, dismissible = false, children }: Props = $props();

  let dismissed = $state(false);
</script>

{#if !dismissed}
  <div class={["notice", kind]} role={kind === "error" ? "alert" : "status"}>
    {@render children()}
    {#if dismissible}<button class="icon" aria-label="Dismiss" onclick={() => (dismissed = true)}>×</button>{/if}
  </div>
{/if}

<style>
  .notice {
    display: flex;
    flex: none;
    align-items: center;
    gap: 16px;
    min-height: 35px;
    padding: 4px var(--gutter);
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .icon {
    margin-left: auto;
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
