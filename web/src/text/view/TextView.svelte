<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ScoreOptions } from "../request";
  import { scales, type Colouring } from "../layout/measures";
  import { leftOutOfProof, proofExplanation } from "../layout/proof/wording";
  import { offerControls } from "../../parts/view/controls";
  import { colourControls } from "./colour-controls";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import type { Editor } from "./editor.svelte";
  import EditorPane from "./EditorPane.svelte";
  import { leftOut } from "./left-out";
  import ProofControls from "./proof/ProofControls.svelte";
  import ProofInspector from "./proof/ProofInspector.svelte";
  import ProofPaper from "./proof/ProofPaper.svelte";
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
    proofOptions: Partial<Pick<ScoreOptions, "caution" | "masked_model">>;
    oncaution?: (caution: number) => void;
    onlearn?: (word: string) => void;
    onstop?: () => void;
    whenEmpty?: Snippet;
  }
  const {
    editor,
    colouring,
    models,
    options,
    busy,
    onRequestOnly,
    remark,
    proofOptions,
    onscale,
    oncaution,
    onlearn,
    onstop,
    whenEmpty,
  }: Props = $props();

  const { scores, text, proof } = $derived(editor);
  offerControls(() => (proof.isShown ? {} : colourControls(colouring, onscale)));
  const scoredShare = $derived(
    scores.models.reduce((sum, { freshTo }) => sum + freshTo, 0) / scores.models.length / text.length,
  );
  const footerText = $derived.by(() => {
    if (proof.isShown) return leftOutOfProof(proof);
    return text.length ? leftOut(scores, colouring) : "Nothing is scored yet.";
  });
</script>

{#if proof.isShown}
  <ProofPaper {editor} model={models[0]} maskedModel={proofOptions.masked_model} />
{:else}
  <TextPaper {editor} {colouring} {models} />
{/if}

<ViewFrame>
  {#snippet controls()}
    <div class="wrapping-row">
      {#if proof.isShown}
        <ProofControls {editor} caution={proofOptions.caution} {oncaution} />
      {:else}
        <ScaleControls {colouring} {models} {scores} onchange={onscale} />
      {/if}
    </div>
  {/snippet}
  {#snippet picture()}
    <div class="picture">
      <p class="help explanation">
        {proof.isShown ? proofExplanation : `${scales[colouring.scale].explanation} ${remark}`}
      </p>
      <EditorPane {editor} {whenEmpty} />
      {#if text.length && !proof.isShown}<TextStrip {editor} {colouring} />{/if}
    </div>
  {/snippet}
  {#snippet inspector()}
    {#if proof.isShown}
      <ProofInspector {editor} {busy} {onlearn} />
    {:else}
      <TextSummary {editor} {models} />
      <TextInspector {editor} {colouring} {models} {options} {busy} {onRequestOnly} />
      {#if text.length}
        <p class="help keys">Alt+↓ and Alt+↑ walk the tokens, and with Shift the marked words. Ctrl+F searches.</p>
      {/if}
    {/if}
  {/snippet}
  {#snippet footer()}
    <div class="footer">
      <span>{footerText}</span>
      {#if busy}
        <span class="scoring"
          >{proof.isShown ? "Checking" : `Scoring, ${Math.floor(100 * scoredShare)}%`}
          <button title="Escape" onclick={onstop}>Stop</button></span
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
