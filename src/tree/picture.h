#pragma once

#include <span>
#include <string>

#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

// The trees as text: a column for each step, the best beam on top, wrapped to the terminal's width.
[[nodiscard]] std::string draw_trees(std::span<const TreeCondition> conditions, const Terminal& terminal);

}  // namespace otherwords
