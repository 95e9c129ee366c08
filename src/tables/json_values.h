#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

struct JsonValueText {
  int line = 0;
  std::string_view text;
};

// The values that follow one another in `content`, as in JSON Lines, or the items of the one list that it is.
// The parser gives no lines, so this finds where each value ends; it checks nothing inside one.
[[nodiscard]] std::vector<JsonValueText> split_json_values(std::string_view content,
                                                           std::vector<std::string>& notes);

}  // namespace otherwords
