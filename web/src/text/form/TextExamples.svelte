<script lang="ts">
  import Examples from "../../parts/examples/Examples.svelte";
</script>

<Examples view="text" title="See which words the model did not expect">
  Colours follow your typing. Click a word to see what the model would have written there. To score a spreadsheet of
  stimuli, open it as CSV.
</Examples>
