<script lang="ts">
  import type { Snippet } from "svelte";
  import type { SampleCondition, WordGraph } from "../../layout/samples/graph";
  import ViewFrame from "../parts/ViewFrame.svelte";
  import type { SampleSelection } from "./selection.svelte";

  interface Props {
    graph: WordGraph;
    conditions: SampleCondition[];
    selection: SampleSelection;
    controls: Snippet;
    inspector: Snippet;
    notes?: string[];
  }
  const { graph, conditions, selection, controls, inspector, notes = [] }: Props = $props();
</script>

<ViewFrame {controls} {inspector}>
  {#snippet picture()}<div data-picture>{graph.nodes.length} {conditions.length} {selection.nodes.length}</div>{/snippet}
  {#snippet footer()}{notes.join(" ")}{/snippet}
</ViewFrame>
