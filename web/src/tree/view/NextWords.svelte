<!-- @component Text to force after a node. As it is typed, the vocabulary is searched for it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ErrorReply, Token, TreeCondition } from "../../api/types";
  import { searchVocabulary, type VocabularyReply } from "../vocabulary";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { counted } from "../../parts/layout/numbers";
  import { textBeforeBranches } from "../../parts/layout/tokens";
  import { idPath, nodesUpTo, textOfNodes } from "../layout/token-paths";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import TokenOdds from "../../parts/view/TokenOdds.svelte";
  import type { Change } from "./explorer.svelte";
  import { wantsSpace } from "../layout/words";

  interface Props {
    tree: TreeCondition;
    id: number;
    model: string;
    disabled: boolean;
    onchange: (change: Change) => void;
    onadd: (token: Token) => void;
  }
  const { tree, id, model, disabled, onchange, onadd }: Props = $props();

  const typingPauseMs = 200;
  const mostTokens = 8;

  let typed = $state("");
  let forced: { tree: TreeCondition; typed: string } | null = null;
  let chosenSpace = $state<boolean | null>(null);
  let found = $state.raw<VocabularyReply | ErrorReply | null>(null);

  const spaced = $derived(
    chosenSpace ?? wantsSpace(textBeforeBranches(tree) + textOfNodes(nodesUpTo(tree, id)), typed),
  );
  const text = $derived(spaced ? ` ${typed}` : typed);
  /** Null without ids, which the search needs. */
  const read = $derived.by(() => {
    const path = idPath(tree, id);
    return path && tree.prompt_token_ids && [...tree.prompt_token_ids, ...path];
  });

  $effect(() => {
    found = null;
    if (!typed || !read) return;
    const { engine, device = "cpu" } = tree.model;
    const runsOn = { engine: engine === "transformers" ? engine : engine ? "auto" : "own", device } as const;
    const request = { model, prompt_token_ids: read, search: typed, top: mostTokens, ...runsOn };
    const connection = new AbortController();
    const timer = setTimeout(async () => {
      const reply = await searchVocabulary(request, connection.signal);
      if (!connection.signal.aborted) found = reply;
    }, typingPauseMs);
    return () => {
      clearTimeout(timer);
      connection.abort();
    };
  });

  function force(token?: Token) {
    if (disabled) return;
    if (token) onadd(token);
    else onchange({ action: "force", text });
    forced = { tree, typed };
  }

  // The words stay until the tree has them, since the edit may fail.
  $effect(() => {
    if (tree === forced?.tree) return;
    if (forced?.typed === untrack(() => typed)) [typed, chosenSpace] = ["", null];
    forced = null;
  });

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    force();
  }
</script>

<form {onsubmit}>
  <input
    class="box small"
    aria-label="Next words"
    data-undoes-edits={typed ? undefined : ""}
    placeholder={read ? "Next words, or a token" : "Next words"}
    dir="auto"
    bind:value={typed}
  />
  <button class="pill" title="Add these words, with their true probabilities" disabled={disabled || !typed}
    >Force</button
  >
</form>
{#if typed}
  <div class="preview">
    <bdi><Glyphs glyphs={proseGlyphs(text)} /></bdi>
    <label class="help"
      ><input type="checkbox" bind:checked={() => spaced, (on) => (chosenSpace = on)} />Space before</label
    >
  </div>
  {#if found && "error" in found}
    <p class="help" role="alert">{found.error.message}</p>
  {:else if found}
    <p class="help">
      {#if tree.model.server}Of the {found.searched.toLocaleString("en")} likeliest, which are all that the server shows,{/if}
      {counted(found.matches, "token has", "tokens have")} this text{found.matches
        ? ". The likeliest after here:"
        : "."}
    </p>
    {#if found.matches}
      <TokenOdds label="Tokens found" odds={found.tokens.map((token) => ({ token, onadd: () => force(token) }))} />
    {/if}
  {/if}
{/if}

<style>
  form,
  .preview,
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  form,
  .preview {
    margin: 6px 0;
  }
  .box,
  bdi {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  label {
    gap: 2px;
  }
  .pill {
    font-size: 12px;
  }
</style>
