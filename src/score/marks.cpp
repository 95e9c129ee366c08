#include "score/marks.h"
#include "core/embedded_file.h"
#include "record/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace otherwords {

std::span<const EmbeddedFile> embedded_marks();

Marking Marking::of(Measure measure, double threshold) {
  static const Json scales = Json::parse(embedded_marks().front().content);
  const Json& scale = scales.at(name_of(measure));
  const double first =
      threshold > 0 && measure != Measure::bands ? threshold : scale["threshold"].get<double>();
  Marking marking{measure, scale["multiples"]};
  for (double& step : marking.steps) step *= first;
  return marking;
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
