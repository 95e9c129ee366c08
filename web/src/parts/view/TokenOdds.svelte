<!-- @component The likeliest tokens at one position, with the probability that remains for all the others. -->
<script lang="ts" module>
  import type { ScoredToken } from "../../api/types";

  export interface Odds {
    token: ScoredToken;
    current?: boolean;
    /** Given for a token that a click selects or uses. */
    onselect?: () => void;
    /** Given for a token that a click adds to the tree. */
    onadd?: () => void;
  }
</script>

<script lang="ts">
  import { tokenGlyphs } from "../layout/glyphs";
  import { probabilityText } from "../layout/numbers";
  import Glyphs from "./Glyphs.svelte";

  const { odds, label }: { odds: Odds[]; label: string } = $props();

  const remainder = $derived(odds.reduce((left, { token }) => left - Math.exp(token.logprob), 1));
  /** Below this, the remainder is lost in the rounding of float32. */
  const resolution = 1e-4;
</script>

{#snippet bar(probability: number, text: string)}
  <td class="bar"><div style:width="{100 * Math.max(0, probability)}%"></div></td>
  <td class="number">{text}</td>
{/snippet}

<table aria-label={label}>
  <tbody>
    {#each odds as { token, current, onselect, onadd }, index (token.token_id ?? `place ${index}`)}
      <tr class={{ current, drawn: onselect }}>
        <th scope="row" title={token.token_id === null ? undefined : `Token ${token.token_id}`}>
          {#if onselect}
            <button onclick={onselect}><Glyphs glyphs={tokenGlyphs(token)} /></button>
          {:else if onadd}
            <button class="add" title="Add it to the tree" onclick={onadd}
              ><Glyphs glyphs={tokenGlyphs(token)} /></button
            >
          {:else}
            <Glyphs glyphs={tokenGlyphs(token)} />
          {/if}
        </th>
        {@render bar(Math.exp(token.logprob), probabilityText(token.logprob))}
      </tr>
    {/each}
    <tr class="muted">
      <th scope="row">all other tokens</th>
      {@render bar(remainder, remainder < resolution ? "<0.01%" : probabilityText(Math.log(remainder)))}
    </tr>
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    height: 22px;
    padding: 0;
  }
  th {
    width: 48%;
    padding-right: 8px;
    font-weight: inherit;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .current {
    font-weight: 600;
  }
  button {
    width: 100%;
    text-decoration: underline 1px var(--colour);
    text-underline-offset: 3px;
  }
  .add {
    text-decoration: none;
  }
  .add::after {
    margin-left: 6px;
    color: var(--muted);
    content: "+" / "";
  }
  .add:hover {
    background: var(--tint);
  }
  .bar div {
    min-width: 1px;
    height: 8px;
    border-radius: 1px;
    background: var(--line);
  }
  .drawn .bar div {
    background: var(--colour);
  }
  .number {
    width: 54px;
    color: var(--muted);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
