<!-- @component The word graph of one passage's sentences. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import type { Passage, WordGraph } from "../../../api/types";
  import { counted } from "../../../parts/layout/numbers";
  import { recoloured, type Colouring } from "../../layout/colouring";
  import { describeDetail } from "../picture/captions";
  import GraphPanel from "../picture/GraphPanel.svelte";
  import { LayoutClient } from "../picture/layout-client.svelte";

  interface Props {
    passage: Passage;
    colouring: Colouring;
    width: number;
    /** Its outputs are the passage's first members. A text says why there is none. */
    graph: Promise<WordGraph | string>;
  }
  const { passage, colouring, width, graph }: Props = $props();

  const client = new LayoutClient();
  onDestroy(() => client.close());
  let found = $state.raw<WordGraph | string | null>(null);
  let box: HTMLElement;

  $effect(() => void graph.then((own) => (found = own)));

  $effect(() => {
    if (!found || typeof found === "string") return;
    const coloured = recoloured(found, ({ output }) =>
      colouring.colourOf(passage.members[output] ?? { condition: 0, output }),
    );
    const view = { layout: "flow" as const, sideBySide: false, parent: 1, zoom: 1, detail: null };
    client.layOut(coloured, { ...view, width, height: 240, kept: null, selected: [], traced: null, cutOff: [] });
  });

  $effect(() => {
    if (client.drawn) box.scrollIntoView({ block: "nearest" });
  });

  const problem = $derived(typeof found === "string" ? found : client.error);
</script>

<div bind:this={box} aria-busy={!problem && client.busy} style:--row-gap="{client.drawn?.diagram.rowGap}px">
  {#if problem}
    <p class="help">{problem}</p>
  {:else if client.drawn?.diagram.panels[0]}
    {@const { diagram, graph } = client.drawn}
    <GraphPanel panel={client.drawn.diagram.panels[0]} {graph} {colouring} selected={[]} blended={false} />
    <p class="help">
      Of {graph.paths.length < passage.members.length ? "the closest" : "its"}
      {counted(graph.paths.length, "sentence")}: {describeDetail(diagram, "word", "colour")}.
    </p>
  {:else}
    <p class="help">Merging its sentences…</p>
  {/if}
</div>

<style>
  div {
    padding: 12px 8px 8px;
  }
  div > :global(figure) {
    margin-bottom: 8px;
  }
</style>
