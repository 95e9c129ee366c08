<!-- @component What the model read, with each word shaded by how much it favours one answer. -->
<script lang="ts" module>
  import type { Influence } from "../../api/types";

  export interface ChosenInfluence {
    condition: number;
    /** Its place among the condition's, which stays as more arrive. */
    index: number;
  }
</script>

<script lang="ts">
  import type { AnswersDocument } from "../../api/types";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { signed } from "../../parts/layout/numbers";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import ShapedLabel from "../../parts/view/ShapedLabel.svelte";
  import { readTexts, shadeOf, shadeSteps, stretchesOf } from "../influences";

  interface Props {
    document: AnswersDocument;
    answer: number;
    chosen?: ChosenInfluence | null;
    onchoose?: (chosen: ChosenInfluence) => void;
  }
  const { document, answer, chosen = null, onchoose }: Props = $props();

  const id = $props.id();
  const { conditions, request } = $derived(document);
  const own = $derived(conditions.map(({ influences = [] }) => influences.filter((each) => each.answer === answer)));
  const steps = $derived(shadeSteps(own.flat()));
  const nameOf = (index: number | null | undefined) => conditions[0]?.answers[index ?? -1]?.text;
  const versus = $derived(nameOf(conditions.find(({ why }) => why)?.why?.versus));
  const selected = $derived(chosen && conditions[chosen.condition]?.influences?.[chosen.index]);

  function colourOf(influence: Influence | undefined) {
    const shade = influence ? shadeOf(influence, steps) : 0;
    return influence && shade ? `var(--${influence.effect_bits > 0 ? "first" : "second"}-${shade})` : undefined;
  }

  function choose(condition: number, influence: Influence | undefined) {
    if (influence) onchoose?.({ condition, index: conditions[condition]?.influences?.indexOf(influence) ?? 0 });
  }

  function walk(event: KeyboardEvent, condition: number, inOrder: Influence[]) {
    const place = selected ? inOrder.indexOf(selected) : -1;
    const next = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: inOrder.length - 1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(condition, inOrder[Math.max(0, next)]);
  }
</script>

{#snippet name(text = "")}“<bdi data-label><Glyphs glyphs={proseGlyphs(text.trim() || text)} /></bdi>”{/snippet}

<section aria-label="Why">
  <h2>
    Why {@render name(nameOf(answer))}
    {#if versus !== undefined}rather than {@render name(versus)}{/if}
  </h2>
  {#each conditions as each, condition (condition)}
    {@const influences = own[condition] ?? []}
    {@const texts = readTexts(each, request).map((read) => ({ ...read, stretches: stretchesOf(read, influences) }))}
    {@const inOrder = [
      ...new Set(
        texts.flatMap(({ stretches }) =>
          stretches.flatMap(({ sentence, word }) => [sentence ?? [], word ?? []].flat()),
        ),
      ),
    ]}
    {#if influences.length}
      {#if conditions.length > 1}<h3><ShapedLabel label={each.label} index={condition} /></h3>{/if}
      <div
        role="listbox"
        aria-label="Words of the prompt"
        aria-orientation="horizontal"
        aria-activedescendant={chosen?.condition === condition ? `${id}-chosen` : undefined}
        tabindex="0"
        onkeydown={(event) => walk(event, condition, inOrder)}
      >
        {#each texts as { role, stretches }, index (index)}
          <p dir="auto" role="presentation">
            {#if role}<span class="help role">{role}</span
              >{/if}{#each stretches as { text, word, sentence }, place (place)}
              {@const influence = word ?? sentence}
              {@const isChosen = !!selected && (selected === word || selected === sentence)}
              {#if influence}
                <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus and the keys) -->
                <span
                  role="option"
                  id={isChosen &&
                  stretches.findIndex((one) => selected === one.word || selected === one.sentence) === place
                    ? `${id}-chosen`
                    : undefined}
                  aria-selected={isChosen}
                  title="{influence.effect_bits > 0 ? '+' : ''}{signed(influence.effect_bits, 2)} bits"
                  class={{ sentence }}
                  style:background={colourOf(word)}
                  style:border-bottom-color={colourOf(sentence)}
                  onclick={() => choose(condition, influence)}>{text}</span
                >
              {:else}{text}{/if}
            {/each}
          </p>
        {/each}
      </div>
    {/if}
  {/each}
  <p class="help key">
    {#each ["first", "second"] as side (side)}
      <span>
        {side === "first" ? "Favours it by at least" : "Tells against it by"}
        {#each steps as step, index (index)}<span class="step" style:background="var(--{side}-{index + 1})">{step}</span
          >{/each}
        bits
      </span>
    {/each}
    {#if own.flat().some(({ is_sentence }) => is_sentence)}<span>A line under a sentence is its effect.</span>{/if}
  </p>
</section>

<style>
  section {
    margin: 4px 8px 12px;
    padding: 10px 0;
    border-block: 1px solid var(--rule);
  }
  h2,
  h3 {
    font-size: 13px;
    font-weight: 600;
  }
  h3 {
    margin: 8px 0 0;
  }
  [role="listbox"] {
    max-width: 90ch;
    margin: 4px 0;
    font-size: 16px;
    line-height: 28px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .role {
    display: inline;
    margin-inline-end: 8px;
  }
  [role="option"] {
    padding-block: 1px;
    cursor: pointer;
  }
  [role="option"]:not(.sentence) {
    border-radius: 3px;
  }
  .sentence {
    border-bottom: 4px solid transparent;
  }
  [aria-selected="true"] {
    outline: 1.5px solid var(--ink);
  }
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 22px;
  }
  .step {
    margin-left: 2px;
    padding: 1px 6px;
    color: var(--ink);
  }
</style>
