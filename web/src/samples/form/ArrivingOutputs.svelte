<!-- @component The outputs as they are written, until there is a graph. -->
<script lang="ts">
  import { finishedOutputs, type ArrivingCondition } from "../run";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";

  const { conditions }: { conditions: ArrivingCondition[] } = $props();

  /** About a screenful. Whole pages are turned, since lines that scroll past cannot be read. */
  const pageSize = 30;
  const mostConditions = 8;
  /** Those around the latest that has begun. */
  const firstShown = $derived(
    mostConditions *
      Math.floor(
        Math.max(
          0,
          conditions.findLastIndex(({ outputs }) => outputs.length > 0),
        ) / mostConditions,
      ),
  );
  const oneLine = (text: string) => text.slice(0, 400).replaceAll("\n", " ↵ ");
</script>

<section aria-label="Outputs so far">
  {#each conditions.slice(firstShown, firstShown + mostConditions) as condition, place (place)}
    {@const index = firstShown + place}
    {@const first = Math.max(0, pageSize * Math.floor((condition.outputs.length - 1) / pageSize))}
    <div>
      <h2>
        <ConditionLabel label={condition.label} {index} />
        <span class="help">{finishedOutputs(condition)} of {condition.count}</span>
      </h2>
      <ol>
        {#each condition.outputs.slice(first) as output, place (place)}
          <li dir="auto" class={{ muted: !output?.finish }}>{oneLine(output?.text ?? "")}&nbsp;</li>
        {/each}
      </ol>
    </div>
  {/each}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 20px 32px;
    /* Leaves room for the progress bar. */
    margin-bottom: 96px;
    padding: 16px var(--gutter) 0;
    overflow: hidden;
  }
  h2 {
    display: flex;
    align-items: baseline;
    gap: 12px;
    margin-bottom: 6px;
    font-size: 14px;
    font-weight: 600;
    white-space: nowrap;
  }
  li {
    overflow: hidden;
    line-height: 22px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
