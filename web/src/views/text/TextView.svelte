<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ScoreOptions } from "../../api/score-request";
  import { scales, type Colouring } from "../../layout/text/measures";
  import { shortModelName } from "../conditions";
  import PaperFigure from "../parts/PaperFigure.svelte";
  import ViewFrame from "../parts/ViewFrame.svelte";
  import type { Editor } from "./editor.svelte";
  import EditorPane from "./EditorPane.svelte";
  import { leftOut, leftOutOfFigure } from "./left-out";
  import ScaleControls from "./ScaleControls.svelte";
  import TextFigure, { mostDrawnCharacters } from "./TextFigure.svelte";
  import TextInspector from "./TextInspector.svelte";
  import TextStrip from "./TextStrip.svelte";
  import TextSummary from "./TextSummary.svelte";

  interface Props {
    editor: Editor;
    colouring: Colouring;
    models: string[];
    /** Null while no model may run. */
    options: ScoreOptions | null;
    busy: boolean;
    /** Nothing is asked of the model unless the user does so. */
    onRequestOnly: boolean;
    /** Follows the explanation of the measure. */
    remark: string;
    onscale: (change: Partial<Omit<Colouring, "scale">>) => void;
    onstop?: () => void;
    whenEmpty?: Snippet;
  }
  const { editor, colouring, models, options, busy, onRequestOnly, remark, onscale, onstop, whenEmpty }: Props =
    $props();

  const { scores, text } = $derived(editor);
  const scoredShare = $derived(
    scores.models.reduce((sum, { freshTo }) => sum + freshTo, 0) / scores.models.length / text.length,
  );
</script>

{#snippet scale(onchange?: Props["onscale"])}
  {@const summary = scores.models[0]?.overview?.summary}
  <ScaleControls {colouring} {models} bands={summary?.rank_bands} unranked={summary?.unranked_tokens ?? 0} {onchange} />
{/snippet}

{#if text.length}
  <PaperFigure width={760} leftOut={leftOutOfFigure(scores, colouring, text.length, mostDrawnCharacters)}>
    <TextFigure {editor} {colouring} />
    {#snippet legend()}
      <div class="scale">
        <b>{scales[colouring.scale].label}{models.length > 1 ? "" : ` under ${shortModelName(models.join())}`}</b>
        {@render scale()}
      </div>
      <p>{scales[colouring.scale].explanation}</p>
    {/snippet}
  </PaperFigure>
{/if}

<ViewFrame>
  {#snippet controls()}
    <div class="controls">{@render scale(onscale)}</div>
  {/snippet}
  {#snippet picture()}
    <div class="picture">
      <p class="help explanation">{scales[colouring.scale].explanation} {remark}</p>
      <EditorPane {editor} {whenEmpty} />
      {#if text.length}<TextStrip {editor} {colouring} />{/if}
    </div>
  {/snippet}
  {#snippet inspector()}
    <TextSummary {editor} {models} />
    <TextInspector {editor} {colouring} {models} {options} {busy} {onRequestOnly} />
    {#if text.length}
      <p class="help keys">Alt+↓ and Alt+↑ walk the tokens, and with Shift the marked words. Ctrl+F searches.</p>
    {/if}
  {/snippet}
  {#snippet footer()}
    <div class="footer">
      <span>{text.length ? leftOut(scores, colouring) : "Nothing is scored yet."}</span>
      {#if busy}
        <span class="scoring"
          >Scoring, {Math.floor(100 * scoredShare)}% <button title="Escape" onclick={onstop}>Stop</button></span
        >
      {/if}
    </div>
  {/snippet}
</ViewFrame>

<style>
  .controls {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 20px;
  }
  .picture {
    display: flex;
    grid-area: picture;
    flex-direction: column;
  }
  .explanation {
    padding: 8px var(--gutter);
  }
  .keys {
    margin-top: 18px;
  }
  .scale {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 14px;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  .footer {
    display: grid;
    grid-template-columns: 1fr 120px;
  }
  .scoring {
    font-variant-numeric: tabular-nums;
    text-align: right;
    /* Most edits are scored before this appears, so it does not flicker while typing. */
    animation: appear 0s 0.4s backwards;
  }
  button {
    margin-left: 6px;
    color: var(--ink);
    text-decoration: underline;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
    to {
      visibility: hidden;
    }
  }
</style>
