<!-- @component What was asked, and the legend, with the probability that no candidate takes. -->
<script lang="ts">
  import type { AnswersDocument } from "../../api/types";
  import { counted, probabilityText } from "../../parts/layout/numbers";
  import { abridgedGlyphs, promptGlyphs } from "../../parts/layout/prompt-glyphs";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import { shortModelName } from "../../parts/view/conditions";
  import type { MeasureName } from "../layout/measures";
  import Premise from "./Premise.svelte";
  import ShapeIcon from "../../parts/view/ShapeIcon.svelte";
  import { chatOf } from "../../parts/form/conversations";

  const { document, rank }: { document: AnswersDocument; rank: MeasureName } = $props();

  const { conditions, request } = $derived(document);
  const showsPremises = $derived(rank === "pmi");
  const hasBlank = $derived(conditions.some(({ blank }) => blank));
  const search = $derived(rank === "within" ? conditions.findLast(({ within }) => within)?.within : undefined);
  const sharesBlank = $derived(conditions.some(({ blank }) => blank === "causal"));
  const showsUnclaimed = $derived(!search && !sharesBlank);
  const models = $derived(new Set(conditions.map(({ model }) => model.id)));
  const isChat = $derived(conditions.some(({ chat }) => chat));
  /** Several prompts are told apart by the legend. */
  const prompt = $derived(
    new Set(conditions.map(({ prompt }) => prompt)).size === 1
      ? conditions[0]?.prompt
      : request.prompt?.length === 1
        ? request.prompt[0]
        : undefined,
  );
  /** Of a chat, only the turns that all conditions share. */
  const turns = $derived.by(() => {
    if (!isChat) return [["", prompt]];
    const chats = conditions.filter(({ chat }) => chat).map((condition) => chatOf(condition, request));
    const shared = (texts: string[]) => (new Set(texts).size === 1 ? texts[0] : "");
    return Object.entries({
      system: shared(chats.map(({ system }) => system)),
      after: shared(chats.map(({ messages }) => (messages.length ? counted(messages.length, "earlier turn") : ""))),
      user: prompt,
      assistant: shared(chats.map(({ prefill }) => prefill)),
    }).filter(([, text]) => text);
  });
  const glyphsOf = (text: string) =>
    !isChat && !hasBlank && text === conditions[0]?.prompt ? promptGlyphs(conditions[0]) : abridgedGlyphs(text);

  /** With more conditions, one range stands for all, and the inspector has each. */
  const isBrief = $derived(conditions.length > 2);
  const unclaimed = $derived(conditions.map(({ other_probability }) => Math.log(other_probability)));
  const range = $derived([
    ...new Set([Math.min(...unclaimed), Math.max(...unclaimed)].map((each) => probabilityText(each))),
  ]);
  const sharesPremise = $derived(isBrief && new Set(conditions.map(({ premise }) => premise)).size === 1);
</script>

<!-- svelte-ignore a11y_figcaption_parent (AnswersView puts it in a figure) -->
<figcaption>
  <p>
    {#each turns as [role, text] (role)}
      {#if text !== undefined}
        <span class="turn">
          {#if role}<span class="help">{role}</span>{/if}
          <bdi data-label><Glyphs glyphs={glyphsOf(text)} />{role || hasBlank ? "" : "\u00a0…"}</bdi>
        </span>
      {/if}
    {/each}
    {#if models.size === 1}<span class="help">{shortModelName([...models].join())}</span>{/if}
  </p>
  <ul aria-label="Legend">
    {#each conditions.length > 1 || showsUnclaimed ? conditions : [] as { label, other_probability, premise }, index (index)}
      <li>
        {#if conditions.length > 1}
          <ShapeIcon {index} />
          <bdi data-label
            >{#if label}<Glyphs glyphs={abridgedGlyphs(label)} />{:else}(empty){/if}</bdi
          >
        {/if}
        {#if showsUnclaimed && !isBrief}<span class="help"
            >{probabilityText(Math.log(other_probability))} goes to no candidate</span
          >{/if}
        {#if showsPremises && !sharesPremise}<span class="help">premise <Premise {premise} /></span>{/if}
      </li>
    {/each}
    {#if search}
      <li class="help">
        {search.automatic ? "A reply hardly ever opens with a candidate, so they are sought anywhere in it." : ""}
        {search.counted ? "Counted in" : "Summed along"}
        {counted(search.paths, "sampled text")}.
      </li>
    {:else if sharesBlank}
      <li class="help">A causal model weighs each candidate by the whole text, and gives only their shares.</li>
    {/if}
    {#if showsUnclaimed && isBrief}<li><span class="help">{range.join(" to ")} goes to no candidate</span></li>{/if}
    {#if showsPremises && sharesPremise}<li>
        <span class="help">premise <Premise premise={conditions[0]?.premise ?? ""} /></span>
      </li>{/if}
  </ul>
</figcaption>

<style>
  figcaption {
    padding: 14px 8px 6px;
    /* Whole pixels keep the lines of the plot below sharp. */
    line-height: 20px;
    overflow-wrap: anywhere;
  }
  p {
    font-size: 15px;
    font-weight: 500;
  }
  .help {
    display: inline;
  }
  .turn {
    margin-right: 8px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 22px;
    margin-top: 4px;
  }
  bdi + .help,
  .help + .help {
    margin-left: 6px;
  }
  li bdi {
    margin-left: 3px;
  }
</style>
