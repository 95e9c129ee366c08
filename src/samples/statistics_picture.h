#pragma once

#include <span>
#include <string>

#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

[[nodiscard]] std::string draw_statistics(std::span<const SampleCondition> conditions,
                                          const Statistics& statistics, const Terminal& terminal);

}  // namespace otherwords
