#pragma once

#include <optional>
#include <span>
#include <vector>

#include "explore/tree.h"
#include "request/conditions.h"

namespace otherwords {

// What a condition's tree begins as.
struct TreeStart {
  std::optional<Tree> tree;  // The earlier document's.
  bool searches = true;      // From that tree, if there is one.
  int edits = 0;             // How many of the request's edits it has had.
};

// One for each condition. Refuses an earlier document of another search, or with edits that the request
// lacks.
[[nodiscard]] std::vector<TreeStart> tree_starts(std::span<const PlannedCondition> planned,
                                                 const Request& request, RunContext& context);

}  // namespace otherwords
