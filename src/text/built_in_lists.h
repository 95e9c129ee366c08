#pragma once

#include <span>

#include "text/word_list.h"

namespace otherwords {

[[nodiscard]] std::span<const WordList> built_in_lists();

// Null if there is none of this name.
[[nodiscard]] const WordList* find_built_in_list(std::string_view name);

}  // namespace otherwords
