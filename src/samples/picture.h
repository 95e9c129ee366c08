#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

// Each condition's commonest outputs, then the graph's main paths.
[[nodiscard]] std::string draw_samples(std::span<const SampleCondition> conditions, const WordGraph& graph,
                                       std::optional<std::uint64_t> seed, const Terminal& terminal);

}  // namespace otherwords
