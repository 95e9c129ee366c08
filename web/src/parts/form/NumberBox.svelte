<script lang="ts">
  interface Props {
    label: string;
    help: string;
    range: { minimum: number; maximum: number };
    value: number;
    fractional?: boolean;
    onremove?: () => void;
  }
  let { label, help, range, value = $bindable(), fractional = false, onremove }: Props = $props();
  const id = $props.id();
</script>

<span class="box" title={help}>
  <label class="muted" for={id}>{label}</label>
  <input
    {id}
    type="number"
    required
    step={fractional ? "any" : 1}
    min={range.minimum}
    max={range.maximum}
    bind:value
    style:width="{String(range.maximum).length + (fractional ? 0.8 : 0.3)}ch"
  />
  {#if onremove}
    <button type="button" class="icon" aria-label="Remove {label} {value}" onclick={onremove}>×</button>
  {/if}
</span>

<style>
  .box {
    padding-right: 6px;
  }
  .box:has(input:focus) {
    border-color: var(--ink);
  }
  input {
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    font-weight: 500;
    appearance: textfield;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
