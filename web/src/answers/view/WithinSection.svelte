<!-- @component An answer's chance within the next tokens, and the likeliest texts that contain it. -->
<script lang="ts">
  import type { AnswersCondition } from "../../api/types";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import ShapedLabel from "../../parts/view/ShapedLabel.svelte";
  import { chanceText } from "../layout/number-text";
  import { formOffers } from "../links";
  import Term from "./Term.svelte";

  const { conditions, index }: { conditions: AnswersCondition[]; index: number } = $props();

  const search = $derived(conditions.find(({ within }) => within)?.within);
  const labels = $derived(conditions.map(({ label }) => label));
  const estimates = $derived(conditions.map(({ answers }) => answers[index]?.within));
  const percent = (probability: number) => chanceText(Math.log(probability));
</script>

{#if search}
  <Term name="Within {search.tokens} tokens" help="The chance that they contain it, and its 95% interval." {labels}>
    {#snippet value(condition)}
      {@const own = estimates[condition]}
      {#if own}{percent(own.probability)}
        <span class="help interval">{percent(own.low)} to {percent(own.high)}</span>{/if}
    {/snippet}
  </Term>
  {#if !search.counted}
    <Term name="At least" help="A certain bound: the total of the texts that were found to contain it." {labels}>
      {#snippet value(condition)}{estimates[condition] && percent(estimates[condition].at_least)}{/snippet}
    </Term>
    <div class="texts" role="group" aria-label="Likeliest texts">
      <h3>Likeliest texts with it</h3>
      {#each conditions as condition, place (place)}
        {@const examples = estimates[place]?.examples ?? []}
        {#if conditions.length > 1}<h4><ShapedLabel label={condition.label} index={place} /></h4>{/if}
        {#each examples as example, rank (rank)}
          <details name="example" open={place === 0 && rank === 0}>
            <summary
              ><bdi><Glyphs glyphs={proseGlyphs(example.text.trimStart())} /></bdi>
              <span class="muted">{chanceText(example.logprob)}</span></summary
            >
            <LinkRow offers={formOffers(condition, example)} />
          </details>
        {:else}
          <p class="help">None was found.</p>
        {/each}
      {/each}
    </div>
  {/if}
{/if}

<style>
  .interval {
    display: inline;
  }
  .texts {
    padding-bottom: 12px;
    border-bottom: 1px solid var(--rule);
  }
  h4 {
    margin: 8px 0 0;
    font-weight: 600;
  }
  summary {
    padding: 2px 0;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
</style>
