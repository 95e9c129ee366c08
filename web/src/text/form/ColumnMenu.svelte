<script lang="ts">
  interface Props {
    label: string;
    help: string;
    columns: string[];
    value: string;
    required?: boolean;
  }
  let { label, help, columns, value = $bindable(), required = false }: Props = $props();
</script>

<label class="box" title={help}>
  <span class="muted">{label}</span>
  <select aria-label="{label} column" {required} bind:value>
    <option value="" disabled={required}>{required ? "choose…" : "none"}</option>
    {#each columns as column (column)}<option value={column}>{column}</option>{/each}
  </select>
  <svg width="8" height="5" aria-hidden="true"><path d="M0 0h8L4 5z" /></svg>
</label>

<style>
  label {
    min-width: 0;
    padding-right: 0;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--ink);
    outline-offset: 1px;
  }
  select {
    min-width: 0;
    max-width: 190px;
    height: 100%;
    padding: 0 26px 0 0;
    border: 0;
    border-radius: inherit;
    outline: 0;
    background: var(--paper);
    font-weight: 500;
    text-overflow: ellipsis;
    cursor: pointer;
    appearance: none;
    field-sizing: content;
  }
  svg {
    flex: none;
    margin: 0 12px 0 -26px;
    fill: var(--muted);
    pointer-events: none;
  }
</style>
