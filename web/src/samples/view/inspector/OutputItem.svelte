<script lang="ts">
  import type { OutputSpan, SampleCondition } from "../../../api/types";
  import { counted, probabilityText } from "../../../parts/layout/numbers";
  import { Offsets } from "../../../parts/layout/offsets";
  import { labelOf } from "../../layout/colouring";
  import { percentText } from "../../layout/statistics-text";
  import { useFindings } from "../findings";
  import { isUnfinished } from "../outcomes";
  import { outputOffers } from "../../links";
  import LinkRow from "../../../parts/links/LinkRow.svelte";
  import { conditionColour } from "../../../parts/view/conditions";
  import ConditionLabel from "../../../parts/view/ConditionLabel.svelte";
  import CopyButton from "../../../parts/view/CopyButton.svelte";
  import Glyphs from "../../../parts/view/Glyphs.svelte";
  import { excerpt, foundSpans, runningGlyphs, stretches, type Span } from "./highlights";
  import { totalLogprob, type OutputRow } from "./output-rows";

  interface Props {
    row: OutputRow;
    condition: SampleCondition;
    pattern: RegExp | null;
    labelled: boolean;
    /** Its words for the selected nodes. */
    selected: Span[];
    /** Its words for the chosen fork or passage. */
    pointed: OutputSpan[];
    dimmed: boolean;
    traced: boolean;
    inGraph: boolean;
    onclick: () => void;
  }
  const { row, condition, pattern, labelled, selected, pointed, dimmed, traced, inGraph, onclick }: Props = $props();

  const output = $derived(row.copies[0]);
  const text = $derived(output?.text ?? "");
  const findings = useFindings();
  const { colouring } = $derived(findings());
  const colour = $derived(colouring.colourOf(row));
  const outlined = $derived(findings().outlined(row));
  const inUnits = (spans: OutputSpan[]) => {
    const offsets = spans.length ? new Offsets(text) : null;
    return spans.map(({ start, end }): Span => [offsets?.toUnits(start) ?? 0, offsets?.toUnits(end) ?? 0]);
  };
  const found = $derived([...(pattern ? foundSpans(text, pattern) : []), ...inUnits(pointed)]);
  const recurring = $derived(traced && !selected.length ? inUnits(outlined?.spans ?? []) : []);
  const shown: Span = $derived(traced ? [0, text.length] : excerpt(text, [...found, ...selected]));
  const logprob = $derived(totalLogprob(row.copies, "logprob"));
  const expected = $derived(totalLogprob(row.copies, "sampler_logprob"));
  const share = $derived(Math.log(row.copies.length / condition.outputs.length));
  /** An import has no form that shows it. */
  const prompt = $derived(output?.prompt ?? (condition.settings ? "" : condition.prompt));
  let item: HTMLElement;

  $effect(() => {
    if (traced) item.scrollIntoView({ block: "nearest" });
  });
</script>

<div role="listitem" bind:this={item} class={{ dimmed, traced }} style:--colour={conditionColour(colour)}>
  <button class={{ labelled }} aria-pressed={traced} {onclick}>
    <span class={["text", { hanging: text.startsWith(" ") && shown[0] === 0 }]} dir="auto" data-label
      >{#if shown[0] > 0}…{/if}{#each stretches( text, shown, found, [...selected, ...recurring] ) as stretch, index (index)}<svelte:element
          this={stretch.found || stretch.selected ? "mark" : "span"}
          class={{ found: stretch.found, selected: stretch.selected, recurring: recurring.length }}
          ><Glyphs glyphs={runningGlyphs(stretch.text)} /></svelte:element
        >{/each}{#if shown[1] < text.length}…{/if}{#if !text.trim()}<span class="tag"
          >{text ? "only white space" : "empty"}</span
        >{/if}{#if output?.finish === "length"}<span class="tag" title="It reached the length limit">cut off</span
        >{:else if isUnfinished(condition, row.output)}<span class="tag">unfinished</span>{/if}</span
    >
    {#if labelled || logprob !== null || outlined || colouring.by !== "condition"}
      <span class="facts">
        {#if labelled}<span class="label"><ConditionLabel label={condition.label} index={row.condition} /></span>{/if}
        {#if colouring.by !== "condition"}
          <span class="label"><ConditionLabel label={labelOf(colouring, colour)} index={colour} /></span>
        {/if}
        {#if outlined}
          <span title="The share of its words that are in no recurring passage"
            >{percentText(outlined.ownShare)} its own</span
          >
        {/if}
        {#if logprob !== null}<span><i>p</i> {probabilityText(logprob)}</span>{/if}
      </span>
    {/if}
    {#if row.copies.length > 1 || (traced && expected !== null)}
      <span class="facts repeats">
        {#if row.copies.length > 1}<span><b>{counted(row.copies.length, "time")}</b>, {probabilityText(share)}</span
          >{/if}
        {#if expected !== null}<span title="The share of outputs that should be this one, after temperature and cuts"
            >expected {probabilityText(expected)}</span
          >{/if}
      </span>
    {/if}
  </button>
  {#if traced}
    {#if prompt}<p class="help prompt" dir="auto">Prompt: {prompt}</p>{/if}
    {#if output?.item && !prompt.includes(output.item)}<p class="help prompt" dir="auto">Item: {output.item}</p>{/if}
    {#if output?.target}<p class="help prompt" dir="auto">Target: {output.target}</p>{/if}
    {#if typeof output?.correct === "boolean"}<p class="help prompt">
        It is marked {output.correct ? "correct" : "wrong"}.
      </p>{/if}
    {#if recurring.length}<p class="help prompt">The shaded sentences are in recurring passages.</p>{/if}
    {#if output?.reasoning}
      <details class="help prompt">
        <summary>Reasoning</summary>
        <p dir="auto">{output.reasoning}</p>
      </details>
    {/if}
    <div class="details">
      <span class="help">
        {output?.source_line ? `Line ${output.source_line}` : `Output ${row.output + 1}`}{inGraph
          ? ""
          : ", not in the graph’s sample"}
      </span>
      <CopyButton label="Copy" text={() => text} />
    </div>
    {#if output}<div class="onward"><LinkRow offers={outputOffers(condition, output)} /></div>{/if}
  {/if}
</div>

<style>
  [role="listitem"] {
    border-top: 1px solid var(--rule);
  }
  button {
    display: block;
    width: 100%;
    padding: 7px 8px;
    outline-offset: -2px;
  }
  /* With no label to share a line with, the probability stands beside the text where there is room. */
  button:not(.labelled) {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 16px;
  }
  button:not(.labelled) .text {
    flex: 1 1 300px;
  }
  .repeats {
    width: 100%;
  }
  [role="listitem"]:hover,
  .traced {
    background: var(--panel);
  }
  .traced {
    box-shadow: inset 3px 0 var(--colour);
  }
  .dimmed:not(.traced) {
    color: var(--muted);
  }
  .dimmed :global(.dot) {
    opacity: 0.35;
  }
  .text {
    display: block;
    line-height: 1.45;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  /* The space that joins an output to its prompt hangs in the margin. */
  .hanging {
    text-indent: -0.28em;
  }
  mark {
    border-radius: 2px;
    color: var(--ink);
  }
  .selected {
    background: color-mix(in srgb, var(--colour) 24%, transparent);
    font-weight: 600;
  }
  .selected.recurring {
    font-weight: inherit;
  }
  .found,
  .found.selected {
    background: var(--level-1);
  }
  .tag {
    display: inline-block;
    text-indent: 0;
    padding: 0 5px;
    border-radius: 3px;
    background: var(--tint);
    color: var(--muted);
    font-size: 12px;
  }
  .tag:not(:first-child) {
    margin-inline-start: 5px;
  }
  .facts {
    display: flex;
    justify-content: space-between;
    column-gap: 10px;
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .facts > * {
    margin-top: 2px;
  }
  .label {
    min-width: 0;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  .prompt {
    padding: 0 8px 4px;
    overflow-wrap: anywhere;
  }
  .details {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 8px 8px;
  }
  .onward {
    display: flow-root;
    margin-top: -12px;
    padding: 0 8px 2px;
  }
  .onward:empty {
    display: none;
  }
</style>
