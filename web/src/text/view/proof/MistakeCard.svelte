<!-- @component The mistake at the caret. -->
<script lang="ts">
  import { signed } from "../../../parts/layout/numbers";
  import type { Mistake } from "../../layout/proof/mistakes";
  import { kindNames } from "../../layout/proof/wording";
  import type { Editor } from "../editor.svelte";
  import Change from "./Change.svelte";
  import { step } from "./commands";

  const { editor, mistake, onlearn }: { editor: Editor; mistake: Mistake; onlearn?: (word: string) => void } = $props();

  const { kind, rule, gain_bits, margin_bits } = $derived(mistake.correction);
  const original = $derived(editor.text.sliceString(mistake.from, mistake.to));
  const isUnknownWord = $derived((kind === "spelling" || rule.startsWith("misspell")) && /^\S+$/.test(original));

  // Two mistakes can hold each other up, and are then judged together.
  const ending = $derived(
    gain_bits < margin_bits
      ? ". Another correction in the sentence makes up the rest."
      : ". Each bit makes the sentence twice as likely.",
  );

  function learn() {
    const { view } = editor;
    onlearn?.(original);
    step(view, 1);
    view.focus();
  }
</script>

<div>
  <p class="help kind">{kindNames[kind]}</p>
  {#if onlearn && isUnknownWord}<button class="pill" onclick={learn}>Add to my dictionary</button>{/if}
</div>
<p class="change"><Change text={editor.text} {mistake} /></p>
<p class="help">
  It gains {signed(gain_bits, 1)} bits, and needed {signed(margin_bits, 1)}{ending}
</p>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 26px;
  }
  .kind::first-letter {
    text-transform: uppercase;
  }
  .pill {
    font-size: 12px;
  }
  .change {
    margin: 2px 0 6px;
    font-size: 17px;
    overflow-wrap: anywhere;
  }
</style>
