<script lang="ts">
  import Examples from "../../parts/examples/Examples.svelte";
</script>

<Examples view="answers" title="Ask how likely each answer is">
  Each candidate gets its exact probability as the prompt’s continuation, summed over its spellings, however rarely a
  search or a sample would reach it. Type your own above, or open a recorded run.
</Examples>
