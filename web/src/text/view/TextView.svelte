<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ScoreOptions } from "../request";
  import { scales, type Colouring } from "../layout/measures";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import type { Editor } from "./editor.svelte";
  import EditorPane from "./EditorPane.svelte";
  import { leftOut } from "./left-out";
  import ScaleControls from "./ScaleControls.svelte";
  import TextInspector from "./TextInspector.svelte";
  import TextPaper from "./TextPaper.svelte";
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

<TextPaper {editor} {colouring} {models} />

<ViewFrame>
  {#snippet controls()}
    <div class="wrapping-row"><ScaleControls {colouring} {models} {scores} onchange={onscale} /></div>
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
