#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "record/json.h"

namespace otherwords {

struct PathMatch {
  const Json* value = nullptr;  // Null where an item of a list lacks the rest of the path.
  std::vector<std::pair<const Json*, std::size_t>> items;  // The item that it took of each list on the way.
};

// A path is keys and indices parted by dots, or in brackets. `*` takes every item of a list, as does no index
// at all, and a negative index counts from the end. A key's letter case counts only where two keys differ by
// it. Of a list that `beside` went through, only the same item is taken.
[[nodiscard]] std::vector<PathMatch> follow_path(const Json& record, std::string_view path,
                                                 const PathMatch& beside = {});

// A string as it is, and any other value as JSON.
[[nodiscard]] std::string value_text(const Json& value);

}  // namespace otherwords
