#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

struct ListEntry {
  std::vector<std::string> forms;        // The first is its name.
  std::vector<std::string> inflections;  // Such as plurals: found in text, but not offered as answers.
};

struct WordList {
  std::string name;
  std::string source;
  std::vector<ListEntry> entries;
};

// Forms are parted by `|`, and `\|` is the character itself. Nothing is trimmed.
[[nodiscard]] std::vector<std::string> split_forms(std::string_view entry);

// An entry on each line, or all on one line parted by commas or semicolons. Lines that start with `#` are
// comments. Refuses an empty list, and a table of several columns.
[[nodiscard]] WordList parse_word_list(std::string name, std::string_view content);

}  // namespace otherwords
