<!-- @component What was asked, and the legend, with the probability that no candidate takes. -->
<script lang="ts">
  import type { AnswersDocument } from "../../api/types";
  import { proseGlyphs, type Glyph } from "../../layout/glyphs";
  import { counted, probabilityText } from "../../layout/numbers";
  import Glyphs from "../parts/Glyphs.svelte";
  import { shortModelName } from "../conditions";
  import Premise from "./Premise.svelte";
  import ShapeIcon from "./ShapeIcon.svelte";

  const { document, showsPremises }: { document: AnswersDocument; showsPremises: boolean } = $props();

  const { conditions, request } = $derived(document);
  const models = $derived(new Set(conditions.map(({ model }) => model.id)));
  const isChat = $derived(conditions.some(({ chat }) => chat));
  /** Several prompts are told apart by the legend. */
  const prompt = $derived(
    conditions.length === 1 ? conditions[0]?.prompt : request.prompt?.length === 1 ? request.prompt[0] : undefined,
  );
  const turns = $derived(
    isChat
      ? Object.entries({ system: request.system, user: prompt, assistant: request.prefill }).filter(([, text]) => text)
      : [["", prompt]],
  );

  /** The answers follow the end of a text, so that is the part to keep. */
  function ending(text: string): Glyph[] {
    const characters = Array.from(text);
    const hidden = characters.length - 240;
    if (hidden < 40) return proseGlyphs(text);
    return [
      { kind: "tag", text: counted(hidden, "earlier character") },
      ...proseGlyphs(characters.slice(hidden).join("")),
    ];
  }
</script>

<!-- svelte-ignore a11y_figcaption_parent (AnswersView puts it in a figure) -->
<figcaption>
  <p>
    {#each turns as [role, text] (role)}
      {#if text !== undefined}
        <span class="turn">
          {#if role}<span class="help">{role}</span>{/if}
          <bdi data-label><Glyphs glyphs={ending(text)} />{role ? "" : "\u00a0…"}</bdi>
        </span>
      {/if}
    {/each}
    {#if models.size === 1}<span class="help">{shortModelName([...models].join())}</span>{/if}
  </p>
  <ul aria-label="Legend">
    {#each conditions as { label, other_probability, premise }, index (index)}
      <li>
        {#if conditions.length > 1}
          <ShapeIcon {index} />
          <bdi data-label
            >{#if label}<Glyphs glyphs={ending(label)} />{:else}(empty){/if}</bdi
          >
        {/if}
        <span class="help">{probabilityText(Math.log(other_probability))} goes to no candidate</span>
        {#if showsPremises}<span class="help">premise <Premise {premise} /></span>{/if}
      </li>
    {/each}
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
    gap: 2px 28px;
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
