<script lang="ts">
  import { untrack } from "svelte";
  import type { ScoreDocument } from "../api/types";
  import { dismissedIn } from "./layout/proof/mistakes";
  import Choice from "../parts/view/Choice.svelte";
  import { choice, offerControls, place } from "../parts/view/controls";
  import ReadingMenus from "./view/ReadingMenus.svelte";
  import {
    chosenConditions,
    colouringOf,
    readingsOf,
    recordedEditor,
    type ColourSettings,
  } from "./view/recorded-text.svelte";
  import TextView from "./view/TextView.svelte";
  import { overlaid } from "../parts/view/picture-settings.svelte";
  import ViewerBar from "../parts/view/ViewerBar.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();

  const defaults: ColourSettings = { measure: "unexpectedness", threshold: 0, continuous: false, reading: 0 };
  const settings = $state(untrack(() => overlaid(overlaid(defaults, document.request), view)));
  const change = (changes: Partial<ColourSettings>) => Object.assign(settings, changes);

  const isProofread = $derived(!!document.conditions[0]?.corrections);
  let showsProof = $derived(isProofread);

  const conditions = $derived(chosenConditions(document.conditions, settings.reading));
  const colouring = $derived(colouringOf(conditions, settings));
  const editor = recordedEditor(
    () => conditions,
    () => colouring,
    () => showsProof,
  );

  offerControls(() => ({
    layout: choice(
      [...(isProofread ? ["corrections"] : []), "text"],
      showsProof ? "corrections" : "text",
      (layout) => (showsProof = layout !== "text"),
    ),
    reading: place(settings.reading || null, readingsOf(document.conditions).length, (reading) => change({ reading })),
  }));

  $effect.pre(() => {
    const given = view;
    untrack(() => editor.updateProof((proof, length) => ({ ...proof, dismissed: dismissedIn(given, length) })));
  });
</script>

<ViewerBar>
  {#if isProofread}
    <Choice
      label="Picture"
      options={[
        [true, "Corrections"],
        [false, "Coloured text"],
      ]}
      bind:value={showsProof}
    />
  {/if}
  {#if !showsProof}<ReadingMenus text={document.conditions} {settings} onchange={change} />{/if}
</ViewerBar>
<TextView
  {editor}
  {colouring}
  models={conditions.map(({ model }) => model.id)}
  options={null}
  busy={false}
  onRequestOnly
  remark=""
  proofOptions={document.request}
  onscale={change}
/>
