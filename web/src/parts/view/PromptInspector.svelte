<!-- @component Each condition's prompt exactly as the model gets it. -->
<script lang="ts">
  import type { TreeCondition } from "../../api/types";
  import { counted } from "../layout/numbers";
  import { textOfTokens } from "../layout/tokens";
  import ConditionLabel from "./ConditionLabel.svelte";
  import CopyButton from "./CopyButton.svelte";
  import TokenLines from "./TokenLines.svelte";

  type Prompted = Pick<TreeCondition, "label" | "prompt_tokens" | "prompt_token_ids">;
  const { conditions, onclose }: { conditions: (Prompted | null)[]; onclose: () => void } = $props();

  let withIds = $state(false);
</script>

<div class="title">
  <h2>Prompt tokens</h2>
  <button class="icon" aria-label="Close the prompt tokens" title="Escape" onclick={onclose}>×</button>
</div>
{#if conditions.some((condition) => condition?.prompt_token_ids)}
  <p class="help">Exactly what the model reads. Special tokens are outlined.</p>
  <label><input type="checkbox" bind:checked={withIds} /> Show ids</label>
{/if}

{#each conditions as condition, index (index)}
  {#if condition}
    {@const tokens = condition.prompt_tokens}
    {@const ids = condition.prompt_token_ids}
    <div role="group" aria-label={condition.label}>
      {#if conditions.length > 1}<h3><ConditionLabel label={condition.label} {index} /></h3>{/if}
      <div class="actions">
        <span class="help">{ids ? counted(tokens.length, "token") : "Sent as text"}</span>
        <CopyButton label="Copy text" text={() => textOfTokens(tokens)} />
        {#if ids}<CopyButton label="Copy ids" text={() => `[${ids.join(", ")}]`} />{/if}
      </div>
      {#if ids}
        <TokenLines {tokens} {withIds} />
      {:else}
        <p class="text" dir="auto">{textOfTokens(tokens)}</p>
        <p class="help">The server splits it into tokens, adds any template, and shows neither.</p>
      {/if}
    </div>
  {/if}
{/each}

<style>
  .title,
  .actions,
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  h2,
  .actions .help {
    flex: 1;
  }
  label {
    width: fit-content;
    margin-top: 8px;
  }
  input {
    margin: 0;
  }
  [role="group"] {
    margin-top: 14px;
    padding-top: 12px;
    border-top: 1px solid var(--rule);
  }
  [role="group"] > h3:first-child {
    margin-top: 0;
  }
  .actions {
    margin-bottom: 10px;
  }
  .text {
    margin-bottom: 6px;
    padding: 4px 6px;
    border-radius: 3px;
    background: var(--tint);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
