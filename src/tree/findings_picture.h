#pragma once

#include <string>

#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

// A tree document's list matches, coverage and sentiment, as far as it has them.
[[nodiscard]] std::string draw_findings(const Document& document, const Terminal& terminal);

}  // namespace otherwords
