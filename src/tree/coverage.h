#pragma once

#include <span>

#include "text/word_list.h"
#include "tree/document.h"

namespace otherwords {

// Gives each condition its matches and their coverage, as in section 4 of "Revealing the Unwritten", with a
// row for each branch rank below `beams` at least. Branch ranks must have been assigned.
[[nodiscard]] ListFindings match_lists(std::span<TreeCondition> conditions, std::span<const WordList> lists,
                                       int beams);

}  // namespace otherwords
