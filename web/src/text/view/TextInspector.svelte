<!-- @component The token and the word at the caret, under each model. -->
<script lang="ts">
  import type { ScoreOptions } from "../request";
  import { isOnServer } from "../../api/servers";
  import { textGlyphs } from "../../parts/layout/glyphs";
  import { signed } from "../../parts/layout/numbers";
  import { replacement } from "../layout/focus";
  import { flaggedBetween } from "../layout/marks";
  import type { Colouring } from "../layout/measures";
  import { pieceOffers } from "../links";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import { conditionColour, shortModelName } from "../../parts/view/conditions";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import type { Editor } from "./editor.svelte";
  import Figures from "./Figures.svelte";
  import PieceFacts from "./PieceFacts.svelte";
  import Suggestions from "./Suggestions.svelte";

  interface Props {
    editor: Editor;
    colouring: Colouring;
    models: string[];
    options: ScoreOptions | null;
    busy: boolean;
    onRequestOnly: boolean;
  }
  const { editor, colouring, models, options, busy, onRequestOnly }: Props = $props();

  const { focus } = $derived(editor);
  const compared = $derived(models.length > 1);
  const word = $derived(focus?.models[0]?.word);
  const flagged = $derived(
    !!word &&
      !compared &&
      flaggedBetween(editor.scores, colouring, word.from, word.to).some(
        ({ from, to }) => from < word.to && to > word.from,
      ),
  );
  const bits = (value: number) => `${signed(value, 1)} bits`;
  const surprisal = (logprob: number | null, absent = "not defined") =>
    logprob === null ? absent : bits(-logprob / Math.LN2);
</script>

{#if focus}
  {#if focus.difference}
    {@const { text, surprisal: second, other_surprisal: first, difference } = focus.difference.value}
    <p class={["difference", { muted: focus.difference.to > editor.scores.settledTo }]}>
      <b><bdi>{text}</bdi></b> costs {bits(first)} under {shortModelName(models[0] ?? "")} and {bits(second)} under
      {shortModelName(models[1] ?? "")}, a difference of {bits(Math.abs(difference))}.
    </p>
  {/if}
  {#each focus.models as { piece, word, stale }, index (index)}
    {#if piece}
      {@const absent = isOnServer(models[index] ?? "") ? "unknown" : "not defined"}
      {@const scores = editor.scores.models[index]}
      <div class={["model", { muted: stale }]} style:--colour={conditionColour(index)}>
        {#if compared}<ConditionLabel label={shortModelName(models[index] ?? "")} {index} />{/if}
        <PieceFacts
          piece={piece.value}
          {stale}
          {absent}
          onreplace={editor.readOnly ? undefined : (insert) => editor.replace(replacement(editor.text, piece, insert))}
        />
        {#if word && options && index === 0}
          <Suggestions
            {editor}
            {options}
            flagged={flagged && !onRequestOnly}
            position={word.from}
            ready={!busy && editor.scores.settledTo === editor.text.length}
          />
        {/if}
        {#if word}
          <h3>The word <bdi class="word"><Glyphs glyphs={textGlyphs(word.value.text.slice(0, 80))} /></bdi></h3>
          <Figures
            figures={[
              { name: "plain surprisal", value: surprisal(word.value.logprob) },
              { name: "boundary-corrected", value: surprisal(word.value.boundary_logprob, absent) },
            ]}
          />
          <p class="help">
            Plain is the sum over its tokens. The correction also counts the chance that the word ends here.
          </p>
        {/if}
        {#if scores}<LinkRow offers={pieceOffers(scores, piece)} requested={models} />{/if}
      </div>
    {/if}
  {/each}
{:else}
  <p class="muted">Put the caret in a scored word to see how likely it was, and what could have stood in its place.</p>
{/if}

<style>
  .difference {
    margin-bottom: 14px;
    overflow-wrap: anywhere;
  }
  b {
    font-weight: 600;
  }
  .model + .model {
    margin-top: 14px;
    padding-top: 14px;
    border-top: 1px solid var(--rule);
  }
  .word {
    padding: 1px 5px;
    border-radius: 3px;
    background: var(--tint);
    overflow-wrap: anywhere;
  }
</style>
