#pragma once

#include <string>
#include <vector>

#include "terminal/terminal.h"

namespace otherwords {

// Rows of visible text, of which the first is the header. The first column is aligned left and the others
// right.
[[nodiscard]] std::string draw_table(const std::vector<std::vector<std::string>>& rows,
                                     const Terminal& terminal);

}  // namespace otherwords
