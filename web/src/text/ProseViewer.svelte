<script lang="ts">
  import { untrack } from "svelte";
  import type { ScoreDocument } from "../api/types";
  import ReadingMenus from "./view/ReadingMenus.svelte";
  import { chosenConditions, colouringOf, recordedEditor, type ColourSettings } from "./view/recorded-text.svelte";
  import TextView from "./view/TextView.svelte";
  import { overlaid } from "../parts/view/picture-settings";
  import ViewerBar from "../parts/view/ViewerBar.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();

  const defaults: ColourSettings = { measure: "unexpectedness", threshold: 0, continuous: false, reading: 0 };
  const settings = $state(untrack(() => overlaid(overlaid(defaults, document.request), view)));
  const change = (changes: Partial<ColourSettings>) => Object.assign(settings, changes);

  const conditions = $derived(chosenConditions(document.conditions, settings.reading));
  const colouring = $derived(colouringOf(conditions, settings));
  const editor = recordedEditor(
    () => conditions,
    () => colouring,
  );
</script>

<ViewerBar><ReadingMenus text={document.conditions} {settings} onchange={change} /></ViewerBar>
<TextView
  {editor}
  {colouring}
  models={conditions.map(({ model }) => model.id)}
  options={null}
  busy={false}
  onRequestOnly
  remark=""
  onscale={change}
/>
