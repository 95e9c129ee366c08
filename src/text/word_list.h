#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/segments.h"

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

[[nodiscard]] std::span<const WordList> built_in_lists();

// Null if there is none of this name.
[[nodiscard]] const WordList* find_built_in_list(std::string_view name);

// Finds the entries of word lists as whole words, whatever their letter case, white space and kind of
// apostrophe. The one exception is that `US` and `us` are different words.
class ListMatcher {
 public:
  struct Match {
    ByteRange range;
    const WordList* list = nullptr;
    const ListEntry* entry = nullptr;
  };

  // The lists must outlive it. A form that several entries have is the first one's.
  explicit ListMatcher(std::span<const WordList> lists);

  // From left to right, the longest at each place, and never overlapping. None begins before `from`.
  [[nodiscard]] std::vector<Match> find(std::string_view text, std::size_t from = 0) const;

 private:
  std::map<std::u32string, Match, std::less<>> forms_;
};

}  // namespace otherwords
