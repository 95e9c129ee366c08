#pragma once

#include <span>
#include <string>

#include "samples/document.h"
#include "terminal/terminal.h"

namespace otherwords {

[[nodiscard]] std::string draw_statistics(std::span<const SampleCondition> conditions,
                                          const Statistics& statistics, const Terminal& terminal);

}  // namespace otherwords
