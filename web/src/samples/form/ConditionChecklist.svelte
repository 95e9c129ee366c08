<script lang="ts">
  import type { Choices } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";

  interface Props {
    options: Choices["options"];
    chosen: string[];
    /** Whether the last tick must stay. */
    needsOne?: boolean;
    ontoggle: (label: string) => void;
  }
  const { options, chosen, needsOne = false, ontoggle }: Props = $props();

  const mostListed = 200;
  const fewEnoughToScan = 12;
  let search = $state("");
  const found = $derived(options.filter(({ value }) => value.toLowerCase().includes(search.toLowerCase())));
</script>

{#if options.length > fewEnoughToScan}
  <input
    class="box small"
    type="search"
    aria-label="Find a condition"
    placeholder="Find a condition"
    bind:value={search}
  />
{/if}
<ul>
  {#each found.slice(0, mostListed) as { value, outputs, example } (value)}
    {@const checked = chosen.includes(value)}
    <li>
      <label>
        <input
          type="checkbox"
          {checked}
          disabled={needsOne && checked && chosen.length === 1}
          onchange={() => ontoggle(value)}
        />
        <bdi class="label">{value || "(empty)"}</bdi>
        <span class="help">{outputs === null ? "" : counted(outputs, "output")}</span>
        {#if example}<bdi class="help example-text">{example}</bdi>{/if}
      </label>
    </li>
  {:else}
    <li class="help">No condition has this text.</li>
  {/each}
  {#if found.length > mostListed}
    <li class="help">Search to see the other {(found.length - mostListed).toLocaleString("en")}.</li>
  {/if}
</ul>

<style>
  ul {
    min-height: 0;
    overflow-y: auto;
  }
  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: baseline;
    column-gap: 8px;
    padding: 6px 8px 6px 4px;
    border-radius: 6px;
    cursor: pointer;
  }
  label:hover {
    background: var(--tint);
  }
  .label {
    overflow-wrap: anywhere;
  }
  .example-text {
    grid-column: 2 / 4;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
