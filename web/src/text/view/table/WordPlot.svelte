<!-- @component Surprisal word by word, with its legend. -->
<script lang="ts">
  import { figureText } from "../../layout/table/row-figures";
  import { lineHeight, plotFonts, type WordPlot } from "../../layout/table/word-plot";
  import ConditionShape from "../../../parts/view/ConditionShape.svelte";
  import ShapedLabel from "../../../parts/view/ShapedLabel.svelte";
  import { conditionColour, shortModelName } from "../../../parts/view/conditions";
  import { fontStyle } from "../../../parts/view/measure-text";
  import Glyphs from "../../../parts/view/Glyphs.svelte";

  interface Props {
    plot: WordPlot;
    models: string[];
    /** What the rows share. */
    title: string;
    labels: string[];
    colours: number[];
    quantity: string;
  }
  const { plot, models, title, labels, colours, quantity }: Props = $props();

  const colourOf = (row: number) => colours[row] ?? row;
</script>

<figure>
  <figcaption>
    {#if title}<bdi class="title" data-label>{title.slice(0, 200)}</bdi>{/if}
    <ul aria-label="Legend">
      {#each labels as label, index (index)}<li><ShapedLabel {label} index={colourOf(index)} /></li>{/each}
    </ul>
  </figcaption>
  {#each plot.bands as { left, right, panels, wordsTop, words, regions, height }, band (band)}
    <div class="band">
      <svg width={plot.width} {height} role="img" aria-label="{quantity}, of each word under each model">
        {#each regions as region, index (index)}
          {@const top = (panels[0]?.top ?? 0) - 4}
          <rect x={region.left} y={top} width={region.right - region.left} height={height - top} rx="4" />
        {/each}
        {#each panels as { ticks, lines, dots }, model (model)}
          {#each ticks as { y, text } (text)}
            <path class={["grid", { origin: text === "0" }]} d="M{left} {y}H{right}" />
            <text data-label="number" x={left - 8} {y}>{text}</text>
          {/each}
          {#each lines as { row, path } (row)}
            <path
              data-edge
              class="line"
              d={path}
              style:stroke={conditionColour(colourOf(row))}
              style:direction={plot.rightToLeft ? "rtl" : "ltr"}
            />
          {/each}
          {#each dots as { row, x, y, word, bits }, index (index)}
            <g><title>{word}: {figureText(bits)} bits</title><ConditionShape index={colourOf(row)} {x} {y} /></g>
          {/each}
        {/each}
        {#each labels.keys() as row (row)}
          <ConditionShape index={colourOf(row)} x={left - 14} y={wordsTop + (row + 0.5) * lineHeight} />
        {/each}
      </svg>
      {#each panels as { top }, model (model)}
        <p class="name" style:left="{left}px" style:top="{top - 21}px">
          <b data-label>{shortModelName(models[model] ?? "")}</b>
          {#if model === 0}<span class="muted" data-label>{quantity}</span>{/if}
        </p>
      {/each}
      {#each words as { x, row, glyphs, inRegion, isShared }, index (index)}
        <bdi
          data-label
          class={["word", { muted: isShared && !inRegion }]}
          style="{fontStyle(inRegion ? plotFonts.regionWord : plotFonts.word)};line-height:{lineHeight}px"
          style:left="{x}px"
          style:top="{wordsTop + row * lineHeight}px"><Glyphs {glyphs} /></bdi
        >
      {/each}
    </div>
  {/each}
</figure>

<style>
  figcaption,
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 18px;
    min-width: 0;
    font-size: 13px;
  }
  li {
    min-width: 0;
  }
  .title,
  b {
    font-weight: 600;
  }
  .title {
    overflow-wrap: anywhere;
  }
  .band {
    position: relative;
    margin-top: 4px;
  }
  .band + .band {
    margin-top: 14px;
  }
  svg {
    display: block;
    overflow: visible;
  }
  rect {
    fill: var(--tint);
    fill-opacity: 0.6;
  }
  .grid {
    stroke: var(--rule);
  }
  .origin {
    stroke: var(--line);
  }
  .line {
    fill: none;
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
    text-anchor: end;
    dominant-baseline: central;
  }
  .name,
  .word {
    position: absolute;
    white-space: nowrap;
  }
  .name {
    display: flex;
    gap: 8px;
    font-size: 12px;
    line-height: 15px;
  }
  .word {
    translate: -50%;
  }
</style>
