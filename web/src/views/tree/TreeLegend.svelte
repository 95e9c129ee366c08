<script lang="ts">
  import { lineWidth } from "../../layout/tree-layout";
  import { conditionColour } from "../conditions";

  const { compared }: { compared: boolean } = $props();
</script>

<ul aria-label="Legend" style:--colour={compared ? "var(--ink)" : conditionColour(0)}>
  <li title="A line’s width, and the percentage under it, is the token’s probability after the tokens before it.">
    <svg width="27" height="8" aria-hidden="true">
      {#each [0.05, 0.5, 1] as probability, index (index)}
        <path d="M{9 * index} 4h8" stroke-width={lineWidth(Math.log(probability))} />
      {/each}
    </svg> probability
  </li>
  <li><svg width="14" height="8" aria-hidden="true"><path class="best" d="M0 4h14" /></svg><b>best</b></li>
  <li><svg width="14" height="8" aria-hidden="true"><path class="beam" d="M0 4h14" /></svg>other beams</li>
  <li title="No continuation of this branch was likely enough to stay in the beam.">
    <svg width="19" height="8" aria-hidden="true">
      <path d="M0 4h10" /><path d="M13 1.5l5 5m0-5l-5 5" stroke-width="1.25" />
    </svg>
    dropped
  </li>
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
    font-size: 12px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  svg {
    stroke: var(--line);
    stroke-width: 3;
  }
  .best {
    stroke: var(--colour);
  }
  .beam {
    stroke: color-mix(in oklab, var(--colour) var(--other-beam-share), var(--paper));
  }
</style>
