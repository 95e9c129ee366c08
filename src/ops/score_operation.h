#pragma once

#include "analysis/measures.h"
#include "ops/operation.h"

namespace otherwords {

[[nodiscard]] Operation score_operation();

// From a score request's `measure` and `threshold`.
[[nodiscard]] Marking marking_of(const Request& request);

}  // namespace otherwords
