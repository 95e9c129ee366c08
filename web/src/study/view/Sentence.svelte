<!-- @component One of the program's sentences, which is not broken inside an interval or a p-value. -->
<script lang="ts">
  const { text }: { text: string } = $props();

  const pieces = $derived(text.split(/(\[[−\d.]+, [−\d.]+\]|\b[pr] [<=] [−\d.]+)/));
</script>

<bdi data-label dir="ltr"
  >{#each pieces as piece, index (index)}<span class={{ whole: index % 2 }}>{piece}</span>{/each}</bdi
>

<style>
  bdi {
    overflow-wrap: anywhere;
  }
  .whole {
    white-space: nowrap;
  }
</style>
