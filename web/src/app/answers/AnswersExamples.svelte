<script lang="ts">
  import type { AnswersRequest } from "../../api/types";
  import Examples from "../Examples.svelte";
  import type { ModelCatalog } from "../model-catalog.svelte";

  // eslint-disable-next-line no-empty-pattern -- The gallery opens recorded runs by itself.
  const {}: { catalog?: ModelCatalog; onchoose?: (example: Partial<AnswersRequest>) => void } = $props();
</script>

<Examples view="answers" title="Ask how likely each answer is">
  Each candidate gets its exact probability as the prompt’s continuation, summed over its spellings, however rarely a
  search or a sample would reach it. Type your own above, or open a recorded run.
</Examples>
