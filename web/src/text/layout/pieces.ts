import type { TokenScore } from "../../api/types";
import type { Offsets } from "../../parts/layout/offsets";
import type { Span } from "./spans";

/** What is coloured as one: a token, or the tokens that share a character. */
export type Piece = TokenScore[];

const extendsCharacter = /^[\p{M}\p{Emoji_Modifier}\u200d]/u;

export function toPieces(tokens: TokenScore[], offsets: Offsets): Span<Piece>[] {
  const pieces: Span<Piece>[] = [];
  const joins = (last: Span<Piece>, from: number) =>
    from < last.to ||
    last.from === last.to ||
    offsets.text[from - 1] === "\u200d" ||
    extendsCharacter.test(offsets.text.slice(from, from + 2));
  for (const token of tokens) {
    const { from, to } = offsets.span(token);
    const last = pieces.at(-1);
    if (last && joins(last, from)) {
      last.value.push(token);
      last.to = Math.max(last.to, to);
    } else {
      pieces.push({ from, to, value: [token] });
    }
  }
  return pieces;
}

/** Null if any part is unscored. */
export function pieceSum(piece: Piece, name: "logprob" | "surprisal"): number | null {
  return piece.reduce<number | null>(
    (sum, token) => (sum === null || token[name] === null ? null : sum + token[name]),
    0,
  );
}

/** Null unless a token of it is beyond the likeliest that a server shows. */
export function pieceRankAbove(piece: Piece): number | null {
  return piece.find((token) => token.rank_above !== null)?.rank_above ?? null;
}

/** For the measures that do not add up, a piece is as notable as its most notable token. */
export function pieceMaximum(piece: Piece, name: "rank" | "entropy" | "unexpectedness"): number | null {
  return piece.reduce<number | null>(
    (most, token) => (token[name] === null ? most : Math.max(most ?? -Infinity, token[name])),
    null,
  );
}
