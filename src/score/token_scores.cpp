#include "score/token_scores.h"

#include <algorithm>
#include <cmath>

namespace otherwords {

void apply_prediction(const Prediction& prediction, TokenScore& token) {
  token.top = prediction.top;
  if (prediction.spread) token.entropy_bits = prediction.spread->entropy_bits;
  if (!prediction.given) return;
  token.logprob = prediction.given->logprob;
  token.rank = prediction.given->rank;
  token.rank_above = prediction.given->rank_above;
  // Where all possible tokens are equally likely, the quotient would be rounding over rounding.
  constexpr double least_deviation_bits = 1e-4;
  if (prediction.spread && prediction.spread->deviation_bits > least_deviation_bits) {
    token.unexpectedness = (surprisal_bits(*token.logprob) - prediction.spread->entropy_bits) /
                           prediction.spread->deviation_bits;
  }
}

ScoreSummary summarize_scores(std::span<const TokenScore> tokens) {
  ScoreSummary summary;
  for (const TokenScore& token : tokens) {
    if (!token.logprob) continue;
    ++summary.scored_tokens;
    summary.logprob = summary.logprob.value_or(0) + *token.logprob;
    if (token.rank) {
      ++summary
            .rank_bands[std::ranges::lower_bound(rank_band_limits, *token.rank) - rank_band_limits.begin()];
    } else {
      ++summary.unranked_tokens;
    }
  }
  if (summary.logprob) summary.perplexity = std::exp(-*summary.logprob / summary.scored_tokens);
  return summary;
}

}  // namespace otherwords
