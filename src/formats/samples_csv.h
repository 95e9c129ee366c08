#pragma once

#include <span>
#include <string>

#include "core/document.h"

namespace otherwords {

// One row for each output.
[[nodiscard]] std::string samples_csv(std::span<const SampleCondition> conditions);

}  // namespace otherwords
