<script lang="ts">
  import Examples from "../../parts/examples/Examples.svelte";
</script>

<Examples view="tree" title="See what else the model could have written">
  Beam search keeps the few likeliest continuations of a prompt, its beams, and drops the rest at every step. The tree
  shows all that it weighed. Type a prompt above, or open a recorded run.
</Examples>
