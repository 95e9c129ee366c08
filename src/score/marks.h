#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "score/document.h"

namespace otherwords {

// The bands are those of GLTR (Gehrmann, Strobelt and Rush 2019).
NAMED_ENUM(Measure, unexpectedness, surprisal, entropy, rank, bands)

// Which tokens stand out. A value above the first step is flagged, and each later step marks it more
// strongly.
struct Marking {
  Measure measure = Measure::unexpectedness;
  std::array<double, 3> steps{};

  // A threshold of 0 is the measure's usual one. Those and the steps' multiples are in marks.json, which the
  // page reads too.
  [[nodiscard]] static Marking of(Measure measure, double threshold);

  [[nodiscard]] std::optional<double> value(const TokenScore& token) const;
  [[nodiscard]] int level(const std::optional<double>& value) const;
};

}  // namespace otherwords
