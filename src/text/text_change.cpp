#include "text/text_change.h"

#include <algorithm>

#include "text/characters.h"

namespace otherwords {

TextChange change_between(std::string_view before, std::string_view after) {
  auto shared = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  // Different characters may begin with the same bytes.
  while (shared > 0 && shared < before.size() && U8_IS_TRAIL(before[shared])) --shared;
  TextChange change{.added = after.substr(shared)};
  for (std::size_t offset = shared; offset < before.size(); ++change.removed) next_character(before, offset);
  return change;
}

}  // namespace otherwords
