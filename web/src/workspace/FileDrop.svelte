<!-- @component Takes files that are dropped anywhere on the page. -->
<script lang="ts">
  const { onfiles }: { onfiles: (files: File[]) => void } = $props();

  let dropping = $state(false);

  function ondragover(event: DragEvent) {
    dropping = !!event.dataTransfer?.types.includes("Files");
    if (dropping) event.preventDefault();
  }

  function ondrop(event: DragEvent) {
    dropping = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onfiles([...event.dataTransfer.files]);
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={() => (dropping = false)} />

{#if dropping}<div></div>{/if}

<style>
  div {
    position: fixed;
    inset: 4px;
    z-index: 3;
    border: 2px dashed var(--ink);
    border-radius: 8px;
    pointer-events: none;
  }
</style>
