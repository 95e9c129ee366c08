<script lang="ts">
  import type { Task } from "./task.svelte";

  const { name, help, task, onclick }: { name: string; help: string; task: Task; onclick: () => void } = $props();
</script>

<!-- Not `disabled`, which would take the focus from it. -->
<button class="choice" aria-disabled={task.busy} {onclick}>{name} <span class="help">{help}</span></button>

<style>
  button {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 12px;
    font-weight: 500;
    white-space: nowrap;
  }
  [aria-disabled="true"] {
    opacity: 0.45;
    cursor: progress;
  }
</style>
