<!-- @component A command, which one click selects. -->
<script lang="ts">
  const { command }: { command: string } = $props();
</script>

<textarea aria-label="Command" readonly value={command} onfocus={(event) => event.currentTarget.select()}></textarea>

<style>
  textarea {
    width: 100%;
    min-height: 48px;
    max-height: 120px;
    padding: 6px 8px;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--panel);
    font:
      12px/1.4 ui-monospace,
      monospace;
    resize: none;
    field-sizing: content;
  }
</style>
