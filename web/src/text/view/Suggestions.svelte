<script lang="ts">
  import { untrack } from "svelte";
  import type { ScoreOptions } from "../request";
  import { onlyChoice } from "../../api/run-status";
  import { counted, signed } from "../../parts/layout/numbers";
  import type { Editor } from "./editor.svelte";
  import { Suggester } from "./suggester.svelte";

  interface Props {
    editor: Editor;
    options: ScoreOptions;
    /** Where the word starts. */
    position: number;
    flagged: boolean;
    /** Whether the text's own scores are all in. */
    ready: boolean;
  }
  const { editor, options, position, flagged, ready }: Props = $props();

  /** A half-typed word is often flagged, and a caret on its way elsewhere passes many. */
  const restMs = 350;
  const suggester = new Suggester();
  // Derived, so that a move within the word is not a change.
  const wordStart = $derived(position);
  const scoring = $derived(options);
  const automatic = $derived(flagged && ready);
  const needed = $derived(Number(onlyChoice(suggester.problem, "max_requests")));

  const ask = () => suggester.ask(editor.text.toString(), wordStart, scoring);

  $effect(() => {
    void [editor.text, wordStart, scoring];
    return () => suggester.clear();
  });

  $effect(() => {
    void [editor.text, wordStart, scoring];
    if (!automatic || untrack(() => suggester.found || suggester.busy)) return;
    const rest = setTimeout(ask, restMs);
    return () => clearTimeout(rest);
  });
</script>

<h3>Suggestions <span class="help">with the gain for the sentence</span></h3>
{#if suggester.found?.length}
  <ol aria-label="Suggestions">
    {#each suggester.found as { from, to, value }, index (index)}
      <li>
        <button
          class="choice"
          title={value.sentence}
          onclick={() => editor.replace({ from, to, insert: value.replacement })}
        >
          {#if value.kind === "replace"}
            <bdi>{value.replacement}</bdi>
          {:else}
            <i>{value.kind === "comma" ? "add a comma" : "delete it"}</i>
          {/if}
          <span class="muted">{signed(value.gain, 1)} bits</span>
        </button>
      </li>
    {/each}
  </ol>
{:else if suggester.found}
  <p class="muted">No correction makes the sentence clearly likelier.</p>
{:else if needed}
  <p role="status">They need up to {counted(needed, "request")} to a hosted service.</p>
  <button
    class="pill"
    onclick={() => suggester.ask(editor.text.toString(), wordStart, { ...scoring, max_requests: needed })}
    >Allow that</button
  >
{:else if suggester.problem}
  <p role="alert">{suggester.problem.message}</p>
  <button class="pill" onclick={ask}>Try again</button>
{:else if suggester.busy || automatic}
  <p class="muted">Trying other words…</p>
{:else}
  <button class="pill" disabled={!ready} onclick={ask}>Suggest changes</button>
{/if}

<style>
  h3 .help {
    display: inline;
    margin-left: 4px;
  }
  ol {
    margin: 0 -8px;
  }
  .choice {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    padding-block: 2px;
    overflow-wrap: anywhere;
  }
  bdi,
  i {
    text-decoration: underline 1px var(--colour);
    text-underline-offset: 3px;
  }
  .muted {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>
