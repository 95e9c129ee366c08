<script lang="ts">
  import { counted, signed } from "../../parts/layout/numbers";
  import { shortModelName } from "../../parts/view/conditions";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import type { Editor } from "./editor.svelte";

  const { editor, models }: { editor: Editor; models: string[] } = $props();

  const { scores } = $derived(editor);
  const stale = $derived(scores.settledTo < editor.text.length);
  const rounded = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
</script>

{#if scores.models.some(({ overview }) => overview)}
  <div class={["summary", { muted: stale }]}>
    {#each scores.models as { overview }, index (index)}
      {#if overview}
        {@const { perplexity, scored_tokens } = overview.summary}
        {#if models.length > 1}<ConditionLabel label={shortModelName(models[index] ?? "")} {index} />{/if}
        <p class="perplexity">
          <span>
            {overview.method === "causal" ? "Perplexity" : "Pseudo-perplexity"}
            <b>{perplexity === null ? "none" : rounded.format(perplexity)}</b>
          </span>
          <span class="help">{counted(scored_tokens, "token")}</span>
        </p>
      {/if}
    {/each}
    <p class="help">
      As if each token were picked from this many equally likely ones{models.length > 1
        ? ", so it compares only models with the same tokens"
        : ""}.
    </p>
    {#if scores.largest.length}
      <h2>Largest disagreements <span class="help">in bits, by the model that finds it likelier</span></h2>
      <ol aria-label="Largest disagreements">
        {#each scores.largest as { to, value }, index (index)}
          <li>
            <button class="choice" onclick={() => editor.goTo(to)}>
              <ConditionLabel label={value.text} index={value.difference > 0 ? 0 : 1} />
              <span class="muted" title="Likelier under {models[value.difference > 0 ? 0 : 1]}"
                >{signed(Math.abs(value.difference), 1)}</span
              >
            </button>
          </li>
        {/each}
      </ol>
    {/if}
  </div>
{/if}

<style>
  .summary {
    margin-bottom: 14px;
    padding-bottom: 14px;
    border-bottom: 1px solid var(--rule);
  }
  .perplexity,
  .choice {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 8px;
  }
  .perplexity {
    margin-bottom: 4px;
  }
  b {
    margin-left: 4px;
    font-size: 15px;
    font-weight: 600;
  }
  .summary h2 {
    margin: 18px 0 4px;
    font-size: 12px;
  }
  ol {
    display: grid;
    grid-auto-flow: column;
    grid-template: repeat(5, auto) / repeat(2, minmax(0, 1fr));
    margin: 0 -8px;
  }
  .choice {
    padding-block: 2px;
    font-variant-numeric: tabular-nums;
  }
</style>
