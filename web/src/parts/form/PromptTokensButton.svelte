<script lang="ts">
  const { pressed, onclick }: { pressed: boolean; onclick: () => void } = $props();
</script>

<button type="button" class="pill" title="See the prompt exactly as the model gets it" aria-pressed={pressed} {onclick}
  >Prompt tokens</button
>

<style>
  [aria-pressed="false"] {
    border-color: transparent;
    background: none;
    color: var(--muted);
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--tint);
  }
</style>
