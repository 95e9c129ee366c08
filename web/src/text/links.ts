import type { Token } from "../api/types";
import type { Place } from "../parts/links/workspace-context";
import { textOfTokens } from "../parts/layout/tokens";
import type { Piece } from "./layout/pieces";
import type { ModelScores } from "./layout/scores";
import type { Span } from "./layout/spans";
import { toContinue, tokensToAnswers, toWhy, type Offers, type Start } from "../parts/links/offers";
import { idsOf } from "../parts/links/places";

type Overview = NonNullable<ModelScores["overview"]>;

/** What the model had read when it scored the token that follows `earlier`, the text's tokens so far. */
export function placeInWindow(overview: Overview, earlier: Token[]): Place {
  const { model, prompt_token_ids, prompt_tokens, start_tokens, window, stride } = overview;
  const start = prompt_tokens.slice(0, start_tokens);
  const tokens = prompt_tokens.slice(start_tokens).concat(earlier);
  // Windows begin at multiples of the stride, after the start tokens, and the first that has a token scores it.
  const excess = window && stride ? Math.ceil((start_tokens + tokens.length + 1 - window) / stride) * stride : 0;
  const read = tokens.slice(Math.max(0, excess));
  return { model: model.id, tokenIds: prompt_token_ids && idsOf([...start, ...read]), text: textOfTokens(read) };
}

function obstacleAt({ overview, freshTo }: ModelScores, piece: Span<Piece>): string | null {
  if (!overview || piece.to > freshTo) return "These wait until the text is scored.";
  return overview.method === "causal" ? null : "A masked model cannot continue a text.";
}

export function pieceOffers(scores: ModelScores, piece: Span<Piece>): Offers {
  const { overview, pieces } = scores;
  const obstacle = obstacleAt(scores, piece);
  const startAt = (position: number): Start => ({
    obstacle,
    server: overview?.model.server ?? null,
    place() {
      if (!overview) throw new Error("The text has not been scored.");
      const earlier = pieces.between(0, position).flatMap(({ to, value }) => (to <= position ? value : []));
      return placeInWindow(overview, earlier);
    },
  });
  const before = startAt(piece.from);
  if (piece.from === 0 && !overview?.prompt_tokens.length) before.obstacle ??= "Nothing comes before this token.";
  const alternatives = piece.value.slice(0, 1).flatMap((written) => [written, ...written.top]);
  return {
    model: overview?.model ?? null,
    groups: [
      {
        label: "In its place",
        offers: [...toContinue(before, "tree", "samples"), ...tokensToAnswers(before, alternatives)],
      },
      { label: "After it", offers: toContinue(startAt(piece.to), "tree", "samples") },
      { label: "Ask", offers: toWhy(before, piece.value[0]) },
    ],
  };
}
