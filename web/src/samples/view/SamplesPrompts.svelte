<!-- @component What was asked, in full, since the reader of a file has no form to look it up in. -->
<script lang="ts">
  import type { SampleCondition } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import { conditionColour } from "../../parts/view/conditions";
  import PromptTitle from "./picture/PromptTitle.svelte";
  import { sharedPrompt } from "./picture/captions";
  import ViewerBar from "../../parts/view/ViewerBar.svelte";

  const { conditions }: { conditions: SampleCondition[] } = $props();

  const shared = $derived(sharedPrompt(conditions));

  function described({ label, prompt }: SampleCondition): string {
    if (label.includes(prompt)) return label;
    return prompt.includes(label.replace(/…$/, "")) ? prompt : `${label}: ${prompt}`;
  }
</script>

{#if shared}
  <ViewerBar><PromptTitle text={shared} condition={conditions[0]} /></ViewerBar>
{:else if conditions.length > 1}
  <ViewerBar>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <ul aria-label="Conditions" tabindex="0">
      {#each conditions as condition, index (index)}
        <li>
          <span class="dot" style:background={conditionColour(index)}></span>
          <PromptTitle text={described(condition)} {condition} />
          <span class="help">{counted(condition.outputs.length, "output")}</span>
        </li>
      {/each}
    </ul>
  </ViewerBar>
{/if}

<style>
  ul {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 2px 24px;
    max-height: 16vh;
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 7px;
  }
  li > span {
    flex: none;
  }
  .dot {
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>
