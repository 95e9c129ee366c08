<!-- @component One item of a study: its outputs, in a column for each cell, with what was made of each. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Member, Study } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import PaperFigure from "../../parts/view/PaperFigure.svelte";
  import PromptInspector from "../../parts/view/PromptInspector.svelte";
  import ViewFrame from "../../parts/view/ViewFrame.svelte";
  import { designOf, itemLabel, seriesOf } from "../../study/layout/design";
  import { itemText } from "../../study/layout/figures";
  import { partsOfItem } from "../../study/layout/items";
  import type { Drawing } from "../drawing";
  import { outputOffers } from "../links";
  import { describeOutcome } from "./outcomes";

  interface Props {
    document: Drawing["document"];
    study: Study;
    item: number;
    /** The controls. */
    children: Snippet;
  }
  const { document, study, item, children }: Props = $props();

  const [mostColumns, mostOutputs, longestListed] = [64, 100, 600];
  const design = $derived(designOf(study));
  const parts = $derived(partsOfItem(study, item));
  const columns = $derived(parts.slice(0, mostColumns));
  let chosen = $derived(columns[0]?.own.members[0]);
  let showsPrompt = $state(false);

  function find(member: Member | undefined) {
    const condition = member && document.conditions[member.condition];
    const output = condition?.outputs[member?.output ?? 0];
    return condition && output && { condition, output, prompt: output.prompt ?? condition.prompt };
  }

  const found = $derived(find(chosen));
  const first = $derived(find(columns[0]?.own.members[0]));
  const leftOut = $derived(
    [
      `Item ${(item + 1).toLocaleString("en")} of ${study.items.length.toLocaleString("en")}.`,
      parts.length > mostColumns && `Showing the first ${mostColumns} of its ${counted(parts.length, "cell")}.`,
      columns.some(({ own }) => own.members.length > mostOutputs) &&
        `Showing the first ${mostOutputs} outputs of each cell.`,
    ]
      .filter(Boolean)
      .join(" "),
  );
</script>

{#snippet lists(selected: Member | undefined)}
  <h2 dir="auto">{first?.prompt.slice(0, longestListed) || itemLabel(study, item)}</h2>
  {#if first?.output.target}<p class="muted">Expected: <bdi>{first.output.target}</bdi></p>{/if}
  <div class="columns">
    {#each columns as { cell, own } (cell)}
      {@const label = study.cells[cell]?.label || "All outputs"}
      <div>
        <h3 style:border-color={conditionColour(seriesOf(design, study.cells[cell]) ?? 0)}>
          <bdi data-label>{label}</bdi>
          {#if own.members.length > 1}<span class="help">{study.title}: {itemText(study, own)}</span>{/if}
        </h3>
        <ol aria-label="Outputs of {label}">
          {#each own.members.slice(0, mostOutputs) as member, place (place)}
            {@const output = find(member)?.output}
            {#if output}
              <li>
                <button aria-pressed={member === selected} onclick={() => (chosen = member)}>
                  <span class="text" dir="auto"
                    >{output.text.slice(0, longestListed) || "(empty)"}{output.text.length > longestListed
                      ? "…"
                      : ""}</span
                  >
                  <span class="help">{describeOutcome(output, document.request)}</span>
                </button>
              </li>
            {/if}
          {/each}
        </ol>
      </div>
    {/each}
  </div>
{/snippet}

<PaperFigure width={900} {leftOut}>{@render lists(undefined)}</PaperFigure>

<ViewFrame>
  {#snippet controls()}<div class="wrapping-row">{@render children()}</div>{/snippet}
  {#snippet picture()}<div class="pane" data-picture>{@render lists(chosen)}</div>{/snippet}
  {#snippet inspector()}
    {#if found}
      {@const { condition, output, prompt } = found}
      {@const { label, prompt_tokens, prompt_token_ids } = condition}
      {#if showsPrompt && prompt_tokens}
        <PromptInspector
          conditions={[{ label, prompt_tokens, prompt_token_ids }]}
          onclose={() => (showsPrompt = false)}
        />
      {:else}
        <h2>Output</h2>
        <p class="help">{describeOutcome(output, document.request)}</p>
        <LinkRow offers={outputOffers(condition, output)} />
        <p class="text whole" dir="auto">{output.text}</p>
        {#if prompt}
          <h3>Prompt</h3>
          <p class="text" dir="auto">{prompt}</p>
        {/if}
        {#if prompt_tokens}<button class="pill" onclick={() => (showsPrompt = true)}>Prompt tokens</button>{/if}
      {/if}
    {/if}
  {/snippet}
  {#snippet footer()}{leftOut}{/snippet}
</ViewFrame>

<style>
  .pane {
    grid-area: picture;
    padding: 12px var(--gutter);
    overflow: auto;
  }
  h2[dir] {
    font-size: 16px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(230px, 1fr));
    gap: 12px 20px;
    margin-top: 12px;
  }
  .columns h3 {
    padding: 0 8px 6px;
    border-bottom: 2px solid;
    font-size: 14px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  li button {
    display: block;
    width: 100%;
    padding: 6px 8px;
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
  }
  li button:hover {
    background: var(--panel);
  }
  li button[aria-pressed="true"] {
    background: var(--tint);
  }
  .text {
    display: block;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .whole,
  .pill {
    margin-top: 10px;
  }
</style>
