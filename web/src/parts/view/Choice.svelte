<!-- @component A few words, of which one is chosen. -->
<script lang="ts" generics="Value">
  interface Props {
    label: string;
    options: [value: Value, text: string][];
    value: Value;
  }
  let { label, options, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, text] (text)}
    <button type="button" aria-pressed={option === value} onclick={() => (value = option)}>{text}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 1px;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }
  button {
    height: 24px;
    padding: 0 7px;
    border-radius: 4px;
    white-space: nowrap;
  }
  button:hover {
    color: var(--ink);
  }
  [aria-pressed="true"] {
    background: var(--tint);
    color: var(--ink);
  }
</style>
