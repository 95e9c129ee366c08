#pragma once

#include <cstdint>
#include <span>

#include "core/document.h"
#include "formats/csv_writer.h"

namespace otherwords {

enum class ScoreUnit : std::uint8_t { text, word, token, region };

// One row for each unit.
[[nodiscard]] CsvWriter score_csv(std::span<const ScoreCondition> conditions, ScoreUnit unit);

}  // namespace otherwords
