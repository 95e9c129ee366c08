#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/document.h"

namespace otherwords {

enum class ScoreUnit : std::uint8_t { text, word, token, region };

// One row for each unit.
[[nodiscard]] std::string score_csv(std::span<const ScoreCondition> conditions, ScoreUnit unit);

}  // namespace otherwords
