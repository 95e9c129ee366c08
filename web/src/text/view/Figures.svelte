<!-- @component A row of named numbers. -->
<script lang="ts">
  const { figures }: { figures: { name: string; value: string; help?: string }[] } = $props();
</script>

<dl>
  {#each figures as { name, value, help } (name)}
    <div title={help}>
      <dt class="help">{name}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 24px;
    margin: 8px 0 6px;
  }
  div:first-child {
    min-width: 64px;
  }
  dd {
    font-size: 15px;
    font-weight: 500;
  }
</style>
