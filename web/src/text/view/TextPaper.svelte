<!-- @component The coloured text as it is exported. -->
<script lang="ts">
  import { scales, type Colouring } from "../layout/measures";
  import { shortModelName } from "../../parts/view/conditions";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import type { Editor } from "./editor.svelte";
  import { leftOutOfFigure } from "./left-out";
  import ScaleControls from "./ScaleControls.svelte";
  import TextFigure, { mostDrawnCharacters } from "./TextFigure.svelte";

  const { editor, colouring, models }: { editor: Editor; colouring: Colouring; models: string[] } = $props();

  const { scores, text } = $derived(editor);
  const { label, explanation } = $derived(scales[colouring.scale]);
</script>

{#if text.length}
  <PaperFigure width={760} leftOut={leftOutOfFigure(scores, colouring, text.length, mostDrawnCharacters)}>
    <TextFigure {editor} {colouring} />
    {#snippet legend()}
      <div>
        <b>{label}{models.length > 1 ? "" : ` under ${shortModelName(models.join())}`}</b>
        <ScaleControls {colouring} {models} {scores} />
      </div>
      <p>{explanation}</p>
    {/snippet}
  </PaperFigure>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 14px;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
</style>
