#pragma once

#include "score/marks.h"
#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Operation score_operation();

// From a score request's `measure` and `threshold`.
// By surprisal, where a server cannot give the measure that was asked for.
[[nodiscard]] Marking marking_of(const Request& request, std::span<const ScoreCondition> conditions);

}  // namespace otherwords
