import { counted } from "../../parts/layout/numbers";
import { isByRank, levelBounds, scales, type Colouring } from "../layout/measures";
import { rampOf } from "../layout/ramp";
import type { Scores } from "../layout/scores";
import { describeServers } from "../../parts/view/server-notes";

function describeScale(colouring: Colouring): string {
  const { label, unit } = scales[colouring.scale];
  const amount = (value = 0) => `${value.toLocaleString("en")} ${unit}`.trim().replace(/^1 bits$/, "1 bit");
  const measure = colouring.scale === "bands" ? "rank" : label.toLowerCase();
  const ramp = rampOf(colouring);
  if (ramp) {
    const pace = ramp.isLogarithmic ? "on a log scale" : "evenly";
    const unscored = colouring.scale === "difference" ? " Words that one model did not score have none." : "";
    return `Colour grows ${pace} with ${measure}, from none at ${ramp.bottom} to full at ${amount(ramp.top)} or more.${unscored}`;
  }
  const threshold = amount(levelBounds(colouring)[0]);
  return colouring.scale === "difference"
    ? `Words on which the models differ by ${threshold} or less, or that one did not score, have no colour.`
    : `Tokens with ${measure} up to ${threshold} have no colour.`;
}

/** The footer: what has no colour, and what the model did not see. */
export function leftOut({ models, region }: Scores, colouring: Colouring): string {
  const sentences = [describeScale(colouring)];
  if (region) sentences.unshift("The region is bold, under a line.");
  for (const { overview, pieces } of models) {
    if (!overview) continue;
    const { method, window, summary, prompt_token_ids } = overview;
    if (summary.unranked_tokens && isByRank(colouring.scale)) {
      const unranked = counted(summary.unranked_tokens, "grey token is", "grey tokens are");
      sentences.push(`${unranked} not among the likeliest that the server sent, and in no band.`);
    }
    if (method !== "causal") sentences.push("A masked model reads a sentence at a time, both ways.");
    else if (window && summary.scored_tokens + (prompt_token_ids?.length ?? 0) > window) {
      sentences.push(`The model reads at most ${counted(window, "token")} at a time.`);
    } else sentences.push("A causal model sees only what comes before each token.");
    if (pieces.at(0)?.value[0]?.logprob === null)
      sentences.push("The first token has no score, since nothing comes before it.");
  }
  sentences.push(describeServers(models.map(({ overview }) => overview)));
  return [...new Set(sentences)].join(" ").trim();
}

/** Of a text of `length`, a figure draws at most `mostDrawn`, and no stale colours. */
export function leftOutOfFigure(scores: Scores, colouring: Colouring, length: number, mostDrawn: number): string {
  return [
    scores.settledTo < length ? "Part of the text is not scored yet, and has no colour." : "",
    length > mostDrawn ? `Showing the first ${mostDrawn.toLocaleString("en")} of ${counted(length, "character")}.` : "",
    leftOut(scores, colouring),
  ].join(" ");
}
