<script lang="ts">
  import type { Measure } from "../../api/types";
  import Examples from "../Examples.svelte";

  // eslint-disable-next-line no-empty-pattern -- The gallery opens recorded runs by itself.
  const {}: { onchoose?: (text: string, measure: Measure) => void } = $props();
</script>

<Examples view="text" title="See which words the model did not expect">
  Colours follow your typing. Click a word to see what the model would have written there.
</Examples>
