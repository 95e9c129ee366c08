<!-- @component The verdict, the mistake at the caret, the keys, and the list of all. -->
<script lang="ts">
  import { undo } from "@codemirror/commands";
  import { kindNames, verdictOf } from "../../layout/proof/wording";
  import type { Editor } from "../editor.svelte";
  import Change from "./Change.svelte";
  import { decide, goToMistake, step } from "./commands";
  import MistakeCard from "./MistakeCard.svelte";

  const { editor, busy, onlearn }: { editor: Editor; busy: boolean; onlearn?: (word: string) => void } = $props();

  const { proof, mistakes, mistake, view } = $derived(editor);
  const pageSize = 50;
  const first = $derived(mistake ? pageSize * Math.floor(mistakes.indexOf(mistake) / pageSize) : 0);
  const isMac = /Mac/.test(navigator.userAgent);
  const [alt, control] = isMac ? ["Option", "⌘"] : ["Alt", "Ctrl"];
  const keys = $derived(
    [
      { name: "Accept", key: `${alt}+Enter`, edits: true, applies: !!mistake, act: () => decide(view, "accept") },
      {
        name: "Dismiss",
        key: `${alt}+Shift+Enter`,
        edits: true,
        applies: !!mistake,
        act: () => decide(view, "dismiss"),
      },
      { name: "Next", key: `${alt}+↓`, edits: false, applies: mistakes.length > 0, act: () => step(view, 1) },
      { name: "Previous", key: `${alt}+↑`, edits: false, applies: mistakes.length > 0, act: () => step(view, -1) },
      { name: "Undo", key: `${control}+Z`, edits: true, applies: editor.canUndo, act: () => undo(view) },
    ].filter(({ edits }) => !edits || !editor.readOnly),
  );

  function andReturn(act: () => void) {
    act();
    view.focus();
  }
</script>

<h2 aria-live="polite">{verdictOf(proof, editor.text.toString(), busy)}</h2>
{#if proof.pending && !busy && mistakes.length}<p class="muted">Part of the text is not checked yet.</p>{/if}
{#if mistakes.length}
  <div class="card">
    {#if mistake}
      <MistakeCard {editor} {mistake} {onlearn} />
    {:else}
      <p class="muted">
        Click an underlined word to see more about it{editor.readOnly ? "" : ", or its correction to accept that"}.
      </p>
    {/if}
  </div>
{/if}
{#if editor.text.length}
  <div class="keys">
    {#each keys as { name, key, applies, act } (name)}
      <button
        class={["box", { decides: name === "Accept" || name === "Dismiss" }]}
        disabled={!applies}
        data-repeats={["Accept", "Dismiss"].includes(name) ? undefined : ""}
        onclick={() => andReturn(act)}>{name} <kbd>{key}</kbd></button
      >
    {/each}
  </div>
{/if}
{#if mistakes.length}
  <ol aria-label="Mistakes">
    {#each mistakes.slice(first, first + pageSize) as each, index (index)}
      <li>
        <button class="choice" aria-current={each === mistake} onclick={() => andReturn(() => goToMistake(view, each))}>
          <span><Change text={editor.text} mistake={each} /></span>
          <span class="help">{kindNames[each.correction.kind]}</span>
        </button>
      </li>
    {/each}
  </ol>
  {#if mistakes.length > pageSize}
    <p class="help">
      These are {first + 1} to {Math.min(first + pageSize, mistakes.length)}. Next goes on to the others.
    </p>
  {/if}
{/if}

<style>
  .card {
    /* So that what is below stands still while the caret moves. */
    min-height: 92px;
    margin-top: 10px;
  }
  .keys {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin-top: 10px;
  }
  .box {
    flex: 1;
    flex-direction: column;
    gap: 0;
    height: auto;
    padding: 4px;
  }
  .decides {
    flex-basis: calc(50% - 3px);
    font-weight: 600;
  }
  ol {
    margin: 14px -8px 0;
  }
  .choice {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 8px;
    padding-block: 3px;
    overflow-wrap: anywhere;
  }
  .choice .help {
    flex: none;
  }
  [aria-current="true"] {
    background: var(--tint);
  }
  kbd {
    color: var(--muted);
    font: inherit;
    font-size: 12px;
    font-weight: 400;
  }
</style>
