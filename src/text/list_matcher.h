#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/segments.h"
#include "text/word_list.h"

namespace otherwords {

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
