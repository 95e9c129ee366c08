<!-- @component Some columns, of which any number can be ticked. -->
<script lang="ts">
  interface Props {
    label: string;
    help: string;
    columns: string[];
    ticked: string[];
    nameOf?: (column: string) => string;
  }
  let { label, help, columns, ticked = $bindable(), nameOf = (column) => column }: Props = $props();

  // One that is ticked stays on offer, so that it can be unticked.
  const offered = $derived([...new Set([...columns, ...ticked])].filter(Boolean));
  const toggle = (column: string) =>
    (ticked = ticked.includes(column) ? ticked.filter((other) => other !== column) : [...ticked, column]);
</script>

{#if offered.length}
  <div role="group" aria-label={label}>
    <p>{label} <span class="help">{help}</span></p>
    {#each offered as column (column)}
      <label class="pill">
        <input type="checkbox" checked={ticked.includes(column)} onchange={() => toggle(column)} /><bdi
          >{nameOf(column)}</bdi
        >
      </label>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  p {
    width: 100%;
    font-weight: 500;
  }
  label {
    max-width: 100%;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
