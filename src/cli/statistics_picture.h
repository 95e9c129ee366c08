#pragma once

#include <span>
#include <string>

#include "cli/terminal.h"
#include "core/document.h"

namespace otherwords {

[[nodiscard]] std::string draw_statistics(std::span<const SampleCondition> conditions,
                                          const Statistics& statistics, const Terminal& terminal);

}  // namespace otherwords
