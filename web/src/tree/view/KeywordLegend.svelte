<!-- @component The keywords on their plane, each in its colour. -->
<script lang="ts">
  import type { KeywordMap } from "../../api/types";
  import { keywordColour, labelHeight, placeKeywords } from "../layout/keyword-plane";
  import { counted } from "../../parts/layout/numbers";
  import { fonts, type Measure } from "../../parts/layout/type";
  import { shortModelName } from "../../parts/view/conditions";
  import { fontStyle } from "../../parts/view/measure-text";

  const { map, measure, onchoose }: { map: KeywordMap; measure: Measure; onchoose: (keyword: number) => void } =
    $props();

  let width = $state(0);
  let height = $state(0);
  const labels = $derived(placeKeywords(map.keywords, { width, height }, measure));
  const leftOut = $derived(map.keywords.length - labels.length);
</script>

<section aria-label="Keywords">
  <h2>Keywords</h2>
  <p class="help">
    Words that lie close in the embeddings of {shortModelName(map.model.id)} get similar colours.
    {#if map.keywords.length === 0}These trees have no content words.{/if}
    {#if leftOut}The map has no room for {counted(leftOut, "rarer one")}.{/if}
  </p>
  <div class="frame">
    <div class="plane" bind:clientWidth={width} bind:clientHeight={height} style={fontStyle(fonts.note)}>
      {#each labels as { index, keyword, left, top, width } (index)}
        <button
          style="left:{left}px;top:{top}px;width:{width}px;line-height:{labelHeight}px"
          style:background={keywordColour(keyword)}
          onclick={() => onchoose(index)}>{keyword.text}</button
        >
      {/each}
    </div>
  </div>
</section>

<style>
  .frame {
    margin: 8px 0 20px;
    padding: 4px;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }
  .plane {
    position: relative;
    aspect-ratio: 1;
  }
  :global(.on-paper) .frame {
    margin-bottom: 4px;
  }
  :global(.on-paper) .plane {
    aspect-ratio: 3;
  }
  button {
    position: absolute;
    border-radius: 3px;
    text-align: center;
    white-space: pre;
  }
</style>
