<!-- @component A text cut into its tokens. -->
<script lang="ts">
  import type { Token } from "../../api/types";
  import { readsRightToLeft, tokenGlyphs } from "../layout/glyphs";
  import { splitIntoLines, textOfTokens } from "../layout/tokens";
  import Glyphs from "./Glyphs.svelte";

  const { tokens, withIds }: { tokens: Token[]; withIds: boolean } = $props();
</script>

<div class="lines">
  {#each splitIntoLines(tokens) as line, number (number)}
    <ol dir={readsRightToLeft(textOfTokens(line)) ? "rtl" : "ltr"}>
      {#each line as token, index (index)}
        <li title="{token.special ? 'special token' : 'token'} {token.token_id}">
          <span class={["token", { special: token.special }]}
            >{#if token.special}<bdi>{token.text}</bdi>{:else}<Glyphs glyphs={tokenGlyphs(token)} />{/if}</span
          >{#if withIds}<span class="help">{token.token_id}</span>{/if}
        </li>
      {/each}
    </ol>
  {/each}
</div>

<style>
  .lines,
  li {
    display: grid;
  }
  .lines {
    gap: 4px;
  }
  ol {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 3px;
  }
  li {
    align-content: start;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .token {
    padding: 1px 3px;
    border-radius: 3px;
    background: var(--tint);
    line-height: 20px;
  }
  .special {
    background: none;
    box-shadow: inset 0 0 0 1px var(--muted);
    font-weight: 500;
  }
  .help {
    padding: 0 2px 2px;
  }
</style>
