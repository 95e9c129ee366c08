#include "score/marks.h"

#include <algorithm>

namespace otherwords {

Marking Marking::of(Measure measure, double threshold) {
  const auto from = [&](double usual, double second, double third) {
    const double first = threshold > 0 ? threshold : usual;
    return Marking{measure, {first, first * second, first * third}};
  };
  switch (measure) {
    case Measure::bands:
      return {measure, {rank_band_limits[0], rank_band_limits[1], rank_band_limits[2]}};
    case Measure::rank:
      return from(200, 5, 25);
    case Measure::surprisal:
      return from(10, 1.5, 2);
    case Measure::entropy:
      return from(6, 1.25, 1.5);
    case Measure::unexpectedness:
      break;
  }
  return from(2, 1.5, 2);
}

std::optional<double> Marking::value(const TokenScore& token) const {
  if (measure == Measure::unexpectedness) return token.unexpectedness;
  if (measure == Measure::surprisal) return surprisal_bits(token.logprob);
  if (measure == Measure::entropy) return token.entropy_bits;
  // A rank that is known only to exceed some k is marked as the least that it could be.
  return token.rank_above ? *token.rank_above + 1 : token.rank;
}

int Marking::level(const std::optional<double>& value) const {
  return static_cast<int>(std::ranges::count_if(steps, [&](double step) { return value > step; }));
}

}  // namespace otherwords
