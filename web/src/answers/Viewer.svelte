<script lang="ts">
  import type { AnswersDocument } from "../api/types";
  import { defaultOrder } from "./layout/order";
  import AnswersResult from "./view/AnswersResult.svelte";
  import { readStudyDisplay } from "../study/display";
  import { overlaid } from "../parts/view/picture-settings.svelte";

  let {
    document,
    view,
    showsPrompts = $bindable(),
  }: { document: AnswersDocument; view: unknown; showsPrompts: boolean } = $props();

  let answers: AnswersResult;
  let display = $derived(readStudyDisplay(view));
  let order = $derived(overlaid(overlaid(defaultOrder, document.request), view));

  export const clearSelection = () => answers.clearSelection();
</script>

<AnswersResult
  {display}
  ondisplay={(change) => (display = { ...display, ...change })}
  bind:this={answers}
  bind:showsPrompts
  {document}
  chosenOrder={order}
  onorder={(next) => (order = next)}
/>
