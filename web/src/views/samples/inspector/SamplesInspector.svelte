<script lang="ts">
  import type { SampleCondition, WordGraph } from "../../../api/types";
  import type { SampleSelection } from "../selection.svelte";

  const {
    graph,
    conditions,
    selection,
  }: { graph: WordGraph; conditions: SampleCondition[]; selection: SampleSelection } = $props();
</script>

<p>{graph.paths.length} outputs, {conditions.length} conditions, {selection.nodes.length} nodes selected</p>
