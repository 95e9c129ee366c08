<script lang="ts">
  import { probabilityText, signed } from "../../parts/layout/numbers";
  import { textBeforeBranches } from "../../parts/layout/tokens";
  import { continuationGlyphs } from "../layout/words";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import type { Selection } from "./figures";
  import type { Subject } from "./subjects";

  interface Props {
    subjects: Subject[];
    growing: boolean;
    editable: boolean;
    onselect: (selection: Selection) => void;
  }
  const { subjects, growing, editable, onselect }: Props = $props();
</script>

<h2>Final beams</h2>
<p class="help">
  {#if growing}
    They are listed when the search ends.
  {:else}
    Ranked by score, which at a length penalty of 1 is the log-probability per token.
  {/if}
  Select any token to see what could have stood in its place{editable
    ? ", and select it or the prompt to explore from there"
    : ""}.
</p>
{#each subjects as { source: { tree }, index } (index)}
  {#if subjects.length > 1 && tree.beams.length}<h3><ConditionLabel label={tree.label} {index} /></h3>{/if}
  <ol>
    {#each tree.beams as beam, place (place)}
      <li>
        <button class="choice" onclick={() => onselect({ condition: index, node: beam.node })}>
          <span class="place muted">{place + 1}</span>
          <span dir="auto">
            {#if beam.text}<Glyphs glyphs={continuationGlyphs(textBeforeBranches(tree), beam.text)} />{:else}(no text){/if}
          </span>
          <span class="help">score {signed(beam.score, 3)} · probability {probabilityText(beam.logprob)}</span>
        </button>
      </li>
    {/each}
  </ol>
{/each}

<style>
  h2 + p {
    margin: 2px 0 8px;
  }
  ol {
    margin: 0 -8px;
  }
  button {
    display: grid;
    grid-template-columns: 18px minmax(0, 1fr);
    row-gap: 2px;
    overflow-wrap: anywhere;
  }

  .place {
    grid-row: span 2;
  }
</style>
