<!-- @component The text with its corrections, as it is exported. -->
<script lang="ts">
  import { counted } from "../../../parts/layout/numbers";
  import { shortModelName } from "../../../parts/view/conditions";
  import { anyText, offerControls } from "../../../parts/view/controls";
  import { dismissedIn, writePlaces } from "../../layout/proof/mistakes";
  import PaperFigure from "../../../parts/view/PaperFigure.svelte";
  import {
    isStruck,
    kindNames,
    leftOutOfProof,
    proofExplanation,
    remedyOf,
    verdictOf,
  } from "../../layout/proof/wording";
  import type { Editor } from "../editor.svelte";
  import { mostDrawnCharacters } from "../TextFigure.svelte";

  const { editor, model = "", maskedModel = "" }: { editor: Editor; model?: string; maskedModel?: string } = $props();

  const models = $derived([model, maskedModel].filter(Boolean));

  const { proof } = $derived(editor);
  offerControls(() => ({
    dismissed: anyText(writePlaces(proof.dismissed), (dismissed) =>
      editor.updateProof((proof, length) => ({ ...proof, dismissed: dismissedIn({ dismissed }, length) })),
    ),
  }));
  const text = $derived(editor.text.sliceString(0, mostDrawnCharacters));
  const marks = $derived(
    [
      ...editor.mistakes.map((mistake) => ({ from: mistake.from, to: mistake.to, mistake })),
      ...proof.foreign.map((place) => ({ ...place, mistake: null })),
    ]
      .filter(({ from }) => from <= text.length)
      .sort((one, other) => one.from - other.from),
  );
  const leftOut = $derived(
    [
      proof.pending ? "Part of the text is not checked yet." : "",
      editor.text.length > text.length ? `Showing the first ${counted(text.length, "character")}.` : "",
      leftOutOfProof(proof),
    ].join(" "),
  );
</script>

{#if editor.text.length}
  <PaperFigure width={760} {leftOut}>
    <p class="text">
      {#each marks as { from, to, mistake }, index (index)}{text.slice(
          marks[index - 1]?.to ?? 0,
          from,
        )}{#if mistake}{@const deletion = !mistake.correction.replacement}<span class="with-remedy"
            ><span class={["mistake", { struck: isStruck(mistake) }]}>{text.slice(from, to)}</span><span
              class={["remedy", { deletion, insertion: from === to }]}
              ><span class="fix">{remedyOf(mistake)}</span><span class="kind">{kindNames[mistake.correction.kind]}</span
              ></span
            ></span
          >{:else}<span class="foreign">{text.slice(from, to)}</span><span class="foreign-note">not checked</span
          >{/if}{/each}{text.slice(marks.at(-1)?.to ?? 0)}
    </p>
    {#snippet legend()}
      <p><b>{verdictOf(proof, text, false)}</b> under {models.map(shortModelName).join(" and ")}</p>
      <p>{proofExplanation}</p>
    {/snippet}
  </PaperFigure>
{/if}

<style>
  .text {
    font-size: 17px;
    line-height: 1.8;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 4;
    unicode-bidi: plaintext;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
</style>
