<!-- @component The face of an Options button, which counts the options that are not at their defaults. -->
<script lang="ts">
  const { changed }: { changed: number } = $props();
</script>

<span class="muted">Options</span>{#if changed}<b>{changed}</b>{/if}

<style>
  b {
    font-weight: 500;
  }
</style>
