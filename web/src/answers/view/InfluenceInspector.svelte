<script lang="ts">
  import type { AnswersCondition, AnswersDocument, Influence } from "../../api/types";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { signed } from "../../parts/layout/numbers";
  import { abridgedGlyphs } from "../../parts/layout/prompt-glyphs";
  import { shortModelName } from "../../parts/view/conditions";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import { isIn, readTexts, splitAt } from "../influences";
  import { ratioText } from "../layout/number-text";
  import Term from "./Term.svelte";

  interface Props {
    request: AnswersDocument["request"];
    condition: AnswersCondition;
    influence: Influence;
    /** An exported page can run nothing. */
    oncompare?: () => void;
    onclose: () => void;
  }
  const { request, condition, influence, oncompare, onclose }: Props = $props();

  const read = $derived(readTexts(condition, request).find((each) => isIn(influence, each)));
  const measure = $derived(typeof condition.why?.versus === "number" ? "odds" : "probability");
  const proposer = $derived(influence.replacement ? condition.why?.masked_model?.id : undefined);
  const bitsText = (bits: number) => `${bits > 0 ? "+" : ""}${signed(bits, 2)} bits`;
</script>

<div class="title">
  <h2 class={{ long: influence.is_sentence }}>
    <bdi><Glyphs glyphs={abridgedGlyphs(read ? splitAt(read, influence)[1] : "")} /></bdi>
  </h2>
  <button class="icon" aria-label="Clear the selection" title="Escape" onclick={onclose}>×</button>
</div>
<Term
  name="Effect"
  help="The answer’s log₂ {measure} as the prompt stands, less {proposer
    ? `the mean with other words here, which ${shortModelName(proposer)} proposed`
    : 'that without it'}. Above 0, it favours the answer."
  labels={[""]}
>
  {#snippet value()}{bitsText(influence.effect_bits)}{/snippet}
</Term>
<Term
  name={influence.replacement ? "Most changed by" : "Without it"}
  help="That multiplies the answer’s {measure} by {ratioText(-influence.replacement_bits * Math.LN2).slice(1)}."
  labels={influence.replacement ? [""] : []}
>
  {#snippet value()}<bdi><Glyphs glyphs={proseGlyphs(influence.replacement)} /></bdi>{/snippet}
</Term>
{#if oncompare}<button class="pill" onclick={oncompare}>Compare the two prompts</button>{/if}

<style>
  .title {
    display: flex;
    justify-content: space-between;
    gap: 6px;
  }
  .title .long {
    font-size: 14px;
  }
  .pill {
    margin-top: 12px;
  }
</style>
