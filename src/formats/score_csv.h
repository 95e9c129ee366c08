#pragma once

#include <cstdint>
#include <span>

#include "request/document.h"
#include "record/csv.h"

namespace otherwords {

enum class ScoreUnit : std::uint8_t { text, word, token, region };

// One row for each unit.
[[nodiscard]] CsvWriter score_csv(std::span<const ScoreCondition> conditions, ScoreUnit unit);

}  // namespace otherwords
