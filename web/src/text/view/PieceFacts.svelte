<script lang="ts">
  import type { TokenScore } from "../../api/types";
  import { tokenGlyphs } from "../../parts/layout/glyphs";
  import { probabilityText, rankText, signed } from "../../parts/layout/numbers";
  import { insertableText, tokenKey } from "../../parts/layout/tokens";
  import { scales } from "../layout/measures";
  import { pieceMaximum, pieceRankAbove, pieceSum, type Piece } from "../layout/pieces";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import TokenOdds, { type Odds } from "../../parts/view/TokenOdds.svelte";
  import Figures from "./Figures.svelte";

  interface Props {
    piece: Piece;
    stale: boolean;
    /** Stands for a measure that is null. */
    absent: string;
    onreplace?: (text: string) => void;
  }
  const { piece, stale, absent, onreplace }: Props = $props();

  const logprob = $derived(pieceSum(piece, "logprob"));
  const rank = $derived.by(() => {
    const rank_above = pieceRankAbove(piece);
    return rankText({ rank: rank_above === null ? pieceMaximum(piece, "rank") : null, rank_above });
  });
  const glyphs = $derived(
    tokenGlyphs({
      text: piece[0]?.text ?? "",
      bytes: piece.flatMap(({ bytes }) => bytes),
      special: piece.every(({ special }) => special),
    }),
  );

  function figure(name: "surprisal" | "entropy" | "unexpectedness") {
    const value = name === "surprisal" ? pieceSum(piece, name) : pieceMaximum(piece, name);
    return {
      name,
      value: value === null ? absent : `${signed(value, 1)} ${scales[name].unit}`,
      help: scales[name].explanation,
    };
  }

  /** The likeliest tokens, and the one that was written even if it is not among them. */
  function alternatives(written: TokenScore): Odds[] {
    const odds = written.top.map((token): Odds => {
      const text = insertableText(token);
      const current = tokenKey(token) === tokenKey(written);
      return {
        token,
        current,
        onselect: !onreplace || current || stale || text === null ? undefined : () => onreplace(text),
      };
    });
    if (written.logprob === null || odds.some(({ current }) => current)) return odds;
    return [...odds, { token: { ...written, logprob: written.logprob }, current: true }];
  }
</script>

<h2><bdi><Glyphs {glyphs} /></bdi></h2>
<p class="help">
  {piece.length > 1 ? "tokens" : "token"}
  {piece.flatMap(({ token_id }) => token_id ?? []).join(", ")}{stale ? " · out of date" : ""}
</p>
{#if logprob === null}
  {#if piece[0]?.start === 0}
    <p>It has no score, since nothing comes before it. A start token, under Options, gives it one.</p>
  {:else}
    <p>The model gave it no score.</p>
  {/if}
{:else}
  <Figures
    figures={[
      { name: "probability", value: probabilityText(logprob) },
      { name: "rank", value: rank, help: scales.rank.explanation },
      figure("surprisal"),
      figure("entropy"),
      figure("unexpectedness"),
    ]}
  />
  {#if piece.length > 1}
    <p class="help">
      These tokens share a character. Probability and surprisal are of them all; the rest are the highest of any.
    </p>
  {/if}
{/if}
{#if logprob !== null && piece[0]?.top.length}
  <h3>
    In its place {#if onreplace}<span class="help">click to put one in the text</span>{/if}
  </h3>
  <TokenOdds label="Tokens in its place" odds={alternatives(piece[0])} />
{/if}

<style>
  h3 .help {
    display: inline;
    margin-left: 4px;
  }
</style>
