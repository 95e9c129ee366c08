<script lang="ts">
  import type { TreeRequest } from "../api/types";
  import Examples from "./Examples.svelte";
  import type { ModelCatalog } from "./model-catalog.svelte";

  // eslint-disable-next-line no-empty-pattern -- The gallery opens recorded runs by itself.
  const {}: { catalog?: ModelCatalog; onchoose?: (example: Partial<TreeRequest>) => void } = $props();
</script>

<Examples view="tree" title="See what else the model could have written">
  Beam search keeps the few likeliest continuations of a prompt, its beams, and drops the rest at every step. The tree
  shows all that it weighed. Type a prompt above, or open a recorded run.
</Examples>
