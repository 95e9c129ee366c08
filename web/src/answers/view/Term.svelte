<!-- @component A term, its meaning, and its value in each condition. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ShapedLabel from "../../parts/view/ShapedLabel.svelte";

  interface Props {
    name: string;
    help: string;
    /** Of the conditions. With none, the term is only explained. */
    labels?: string[];
    value?: Snippet<[condition: number]>;
  }
  const { name, help, labels = [], value }: Props = $props();
</script>

<div class="term" role="group" aria-label={name}>
  <div class="line">
    <h3>{name}</h3>
    {#if labels.length === 1}<span class="value">{@render value?.(0)}</span>{/if}
  </div>
  <p class="help">{help}</p>
  {#if labels.length > 1}
    {#each labels as label, index (index)}
      <div class="line"><ShapedLabel {label} {index} /><span class="value">{@render value?.(index)}</span></div>
    {/each}
  {/if}
</div>

<style>
  .term {
    margin-top: 12px;
  }
  .line {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    margin-top: 1px;
  }
  .term .line h3 {
    margin: 0;
  }
  .value {
    flex: none;
    max-width: 70%;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
