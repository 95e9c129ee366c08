<!-- @component Text to force after a node. As it is typed, the vocabulary is searched for it. -->
<script lang="ts">
  import type { ErrorReply, TreeCondition } from "../../api/types";
  import { searchVocabulary, type VocabularyReply } from "../../api/vocabulary";
  import { proseGlyphs } from "../../layout/glyphs";
  import { counted } from "../../layout/numbers";
  import { textBeforeBranches } from "../../layout/prompt-tokens";
  import { nodesUpTo, textOfNodes, tokenPath } from "../../layout/token-paths";
  import Glyphs from "../parts/Glyphs.svelte";
  import TokenOdds from "../parts/TokenOdds.svelte";
  import type { Change } from "./explorer.svelte";
  import { wantsSpace } from "./forced-text";

  interface Props {
    tree: TreeCondition;
    id: number;
    model: string;
    disabled: boolean;
    onchange: (change: Change) => void;
  }
  const { tree, id, model, disabled, onchange }: Props = $props();

  const typingPauseMs = 200;
  const mostTokens = 8;

  let typed = $state("");
  let chosenSpace = $state<boolean | null>(null);
  let found = $state.raw<VocabularyReply | ErrorReply | null>(null);

  const spaced = $derived(
    chosenSpace ?? wantsSpace(textBeforeBranches(tree) + textOfNodes(nodesUpTo(tree, id)), typed),
  );
  const text = $derived(spaced ? ` ${typed}` : typed);

  $effect(() => {
    found = null;
    if (!typed) return;
    const read = [...tree.prompt_token_ids, ...tokenPath(tree, id)];
    const request = { model, prompt_token_ids: read, search: typed, top: mostTokens };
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

  function force(what: Pick<Change, "text" | "token_ids">) {
    if (disabled) return;
    onchange({ action: "force", ...what });
    [typed, chosenSpace] = ["", null];
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    force({ text });
  }
</script>

<form {onsubmit}>
  <input
    class="box small"
    aria-label="Next words"
    placeholder="Next words, or a token to find"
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
      {counted(found.matches, "token has", "tokens have")} this text{found.matches
        ? ". The likeliest after here:"
        : "."}
    </p>
    {#if found.matches}
      <TokenOdds
        label="Tokens found"
        odds={found.tokens.map((token) => ({ token, onadd: () => force({ token_ids: [token.token_id] }) }))}
      />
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
