<script lang="ts">
  import type { AnswersDocument } from "../api/types";
  import { defaultOrder } from "./layout/order";
  import AnswersView from "./view/AnswersView.svelte";
  import { overlaid } from "../parts/view/picture-settings";

  let {
    document,
    view,
    showsPrompts = $bindable(),
  }: { document: AnswersDocument; view: unknown; showsPrompts: boolean } = $props();

  let answers: AnswersView;
  let order = $derived(overlaid(overlaid(defaultOrder, document.request), view));

  export const clearSelection = () => answers.clearSelection();
</script>

<AnswersView bind:this={answers} bind:showsPrompts {document} chosenOrder={order} onorder={(next) => (order = next)} />
