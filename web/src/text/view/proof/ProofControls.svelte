<!-- @component The trade of misses for false alarms, and what can be done with all of the corrections. -->
<script lang="ts">
  import { runScopeHandlers } from "@codemirror/view";
  import { saveFile } from "../../../export/save-file";
  import { signed } from "../../../parts/layout/numbers";
  import CopyButton from "../../../parts/view/CopyButton.svelte";
  import { whileShown } from "../../../parts/view/shown";
  import { changesOf } from "../../layout/proof/mistakes";
  import { scoreFields } from "../../request";
  import type { Editor } from "../editor.svelte";
  import { accept, proofScope } from "./commands";

  interface Props {
    editor: Editor;
    /** A document from before proofreading has none. */
    caution?: number;
    /** Without it, the caution is only stated. */
    oncaution?: (caution: number) => void;
  }
  const { editor, caution = 0, oncaution }: Props = $props();

  const stops = [-4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 20];
  /** It follows the slider, whereas the text is checked again only when that is let go. */
  let shown = $derived(caution);
  const amount = $derived(
    `${shown > 0 ? "+" : ""}${signed(shown, Number.isInteger(shown) ? 0 : 1)} ${Math.abs(shown) === 1 ? "bit" : "bits"}`,
  );

  const corrected = () => editor.view.state.changes(changesOf(editor.mistakes)).apply(editor.text).toString();

  function acceptAll() {
    accept(editor.view, editor.mistakes);
    editor.view.focus();
  }

  const onkeydown = whileShown((event: KeyboardEvent) => {
    const hasOwnKeys = ":popover-open, :is(.cm-editor, textarea, select, input[type=search]):focus-within";
    if (event.defaultPrevented || document.querySelector(hasOwnKeys)) return;
    if (!runScopeHandlers(editor.view, event, proofScope)) return;
    event.preventDefault();
    editor.view.focus();
  });
</script>

<svelte:window {onkeydown} />

<div class="caution" title={scoreFields.caution.description}>
  {#if oncaution}
    Fewer misses
    <input
      type="range"
      aria-label="Caution"
      aria-valuetext={amount}
      max={stops.length - 1}
      value={stops.findLastIndex((stop) => stop <= shown)}
      oninput={({ currentTarget }) => (shown = stops[currentTarget.valueAsNumber] ?? 0)}
      onchange={() => oncaution(shown)}
    />
    Fewer false alarms
  {/if}
  <span class="amount">Caution {amount}</span>
</div>
{#if editor.text.length}
  <div class="actions">
    {#if !editor.readOnly}
      <button class="pill" disabled={!editor.mistakes.length} onclick={acceptAll}>Accept all</button>
    {/if}
    <CopyButton label="Copy corrected text" text={corrected} />
    <button
      class="pill"
      onclick={() => saveFile(new Blob([corrected(), "\n"], { type: "text/plain" }), "corrected.txt")}
      >Save corrected text</button
    >
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .amount {
    color: var(--ink);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  input ~ .amount {
    margin-left: 8px;
  }
  .actions {
    flex-wrap: wrap;
    gap: 6px;
    margin-left: auto;
    color: var(--ink);
  }
  .pill {
    font-size: 12px;
  }
</style>
