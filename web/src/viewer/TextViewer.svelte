<script lang="ts">
  import { untrack } from "svelte";
  import type { Measure, ScoreDocument } from "../api/types";
  import { signed } from "../layout/numbers";
  import { measures, needsEntropy, scales, type Colouring } from "../layout/text/measures";
  import { Offsets } from "../layout/text/offsets";
  import { noScores, withConditions } from "../layout/text/scores";
  import Choice from "../views/parts/Choice.svelte";
  import { Editor } from "../views/text/editor.svelte";
  import TextView from "../views/text/TextView.svelte";
  import { readingsOf, scoredTexts } from "./scored-texts";
  import { overlaid } from "./starting-view";
  import TextPicker from "./TextPicker.svelte";
  import ViewerBar from "./ViewerBar.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();

  const editor = new Editor();
  const defaults = { measure: "unexpectedness" as Measure, threshold: 0, continuous: false, index: 0 };
  const start = untrack(() => overlaid(overlaid(defaults, document.request), view));
  let measure = $state(start.measure);
  let threshold = $state(start.threshold);
  let continuous = $state(start.continuous);
  let chosenText = $state(start.index);
  let chosenReading = $state(0);

  const texts = $derived(scoredTexts(document.conditions));
  const readings = $derived(readingsOf(texts[chosenText] ?? texts[0] ?? []));
  const conditions = $derived((readings[chosenReading] ?? readings[0])?.conditions ?? []);
  const first = $derived(conditions[0]);
  const possible = $derived(measures.filter((each) => !first?.model.server || !needsEntropy(each)));
  const colouring: Colouring = $derived({
    scale: conditions.length > 1 ? "difference" : possible.includes(measure) ? measure : "surprisal",
    threshold,
    continuous,
  });
  /** The row's other cells, or the values of the placeholders. */
  const values = $derived(Object.entries(first?.values ?? {}).filter(([, value]) => value && value !== first?.prompt));

  $effect.pre(() => {
    const [shown, text] = [conditions, first?.prompt ?? ""];
    untrack(() => {
      editor.load(text);
      editor.updateScores(() => withConditions(noScores(shown.length), shown, new Offsets(text), 0));
    });
  });
  $effect.pre(() => {
    const chosen = colouring;
    untrack(() => editor.colour(chosen));
  });
</script>

<ViewerBar>
  {#if texts.length > 1}<TextPicker {texts} bind:chosen={chosenText} />{/if}
  {#if readings.length > 1}
    <select class="box small" aria-label="Model" bind:value={chosenReading} onchange={() => (threshold = 0)}>
      {#each readings as { name }, index (index)}<option value={index}>{name}</option>{/each}
    </select>
  {/if}
  {#if colouring.scale !== "difference"}
    <Choice
      label="Measure"
      options={possible.map((each): [Measure, string] => [each, scales[each].label])}
      bind:value={() => colouring.scale as Measure, (next) => ([measure, threshold] = [next, 0])}
    />
  {/if}
  {#if values.length || first?.region}
    <p class="help">
      {#each values as [name, value] (name)}<span>{name} <bdi>{value.slice(0, 80)}</bdi></span>{/each}
      {#each conditions as { region }, index (index)}
        {#if region && region.logprob !== null}
          <span>surprisal of “{region.text}” <bdi>{signed(-region.logprob / Math.LN2, 1)} bits</bdi></span>
        {/if}
      {/each}
    </p>
  {/if}
</ViewerBar>
<TextView
  {editor}
  {colouring}
  models={conditions.map(({ model }) => model.id)}
  options={null}
  busy={false}
  onRequestOnly
  remark=""
  onscale={(change) => ({ threshold, continuous } = { threshold, continuous, ...change })}
/>

<style>
  p {
    display: flex;
    flex-basis: 100%;
    flex-wrap: wrap;
    gap: 0 16px;
  }
  bdi {
    color: var(--ink);
  }
</style>
