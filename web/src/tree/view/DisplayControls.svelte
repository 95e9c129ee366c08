<script lang="ts">
  import Choice from "../../parts/view/Choice.svelte";
  import type { Display } from "./display";

  interface Props {
    display: Display;
    compared: boolean;
    hasLists: boolean;
    onchange: (changes: Partial<Display>) => void;
  }
  const { display, compared, hasLists, onchange }: Props = $props();
</script>

<Choice
  label="Nodes"
  options={[
    ["tokens", "Tokens"],
    ["words", "Words"],
  ] as [Display["nodes"], string][]}
  bind:value={() => display.nodes, (nodes) => onchange({ nodes })}
/>
{#if compared}
  <Choice
    label="Trees"
    options={[
      [false, "Stacked"],
      [true, "Side by side"],
    ]}
    bind:value={() => display.sideBySide, (sideBySide) => onchange({ sideBySide })}
  />
{/if}
{#if hasLists}
  <label class="show">
    Show
    <select class="box small" bind:value={() => display.show, (show) => onchange({ show })}>
      <option value="all">whole tree</option>
      <option value="branches">branches with matches</option>
      <option value="matches">matches only</option>
    </select>
  </label>
  <label>
    <input type="checkbox" bind:checked={() => display.coverage, (coverage) => onchange({ coverage })} />Coverage
  </label>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  .show {
    gap: 6px;
  }
  select.box {
    height: 28px;
    padding: 0 4px;
    color: var(--ink);
  }
</style>
