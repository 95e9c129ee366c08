#pragma once

#include <span>
#include <string>

#include "score/marks.h"
#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

// Each text with its less expected tokens marked, in colour or else in brackets, and the most marked listed.
[[nodiscard]] std::string draw_scores(std::span<const ScoreCondition> conditions, const Marking& marking,
                                      const Terminal& terminal);

}  // namespace otherwords
