#pragma once

#include <span>
#include <string>
#include <vector>

#include "answers/document.h"
#include "text/word_list.h"

namespace otherwords {

struct FormOptions {
  bool exact = false;  // Only the texts as given.
  bool articles = false;
};

// An answer for each entry, with the texts of its forms. A text that several could have goes to the first
// that gave it literally, or else to the first. An entry that is left with none is dropped, and named in
// `repeated`.
[[nodiscard]] std::vector<Answer> spell_answers(std::span<const ListEntry> entries,
                                                const FormOptions& options,
                                                std::vector<std::string>& repeated);

}  // namespace otherwords
