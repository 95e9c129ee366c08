#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "score/document.h"

namespace otherwords {

enum class Measure : std::uint8_t { unexpectedness, surprisal, entropy, rank, bands };

// Which tokens stand out. A value above the first step is flagged, and each later step marks it more
// strongly.
struct Marking {
  Measure measure = Measure::unexpectedness;
  std::array<double, 3> steps{};

  // A threshold of 0 is the measure's usual one.
  [[nodiscard]] static Marking of(Measure measure, double threshold);

  [[nodiscard]] std::optional<double> value(const TokenScore& token) const;
  [[nodiscard]] int level(const std::optional<double>& value) const;
};

}  // namespace otherwords
