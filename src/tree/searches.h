#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "explore/beam_search.h"
#include "explore/tree.h"
#include "request/conditions.h"
#include "tree/operation.h"

namespace otherwords {

[[nodiscard]] BeamOptions beam_options(const TreeRequest& request, const PlannedCondition& planned);

// Refuses searches whose trees would not fit in memory.
void require_tree_memory(std::span<const BeamOptions> searches);

// The searches of a model's last run. An edited tree is its request run again, and these make that cost only
// the newest edit.
class RecentSearches {
 public:
  [[nodiscard]] std::optional<Tree> find(const Prefix& prefix, const BeamOptions& options);
  void keep(const Prefix& prefix, const BeamOptions& options, const Tree& tree);
  // Forgets those that the run before did not use.
  void begin_run() { earlier_ = std::exchange(current_, {}); }

 private:
  using Trees = std::map<std::pair<Prefix, BeamOptions>, Tree>;

  Trees earlier_;
  Trees current_;
};

// What a condition's tree begins as.
struct TreeStart {
  std::optional<Tree> tree;  // The earlier document's.
  bool searches = true;      // From that tree, if there is one.
  int edits = 0;             // How many of the request's edits it has had.
};

// One for each condition. `document` is the earlier one, or is blank. Refuses an earlier document of another
// search, or with edits that the request lacks.
[[nodiscard]] std::vector<TreeStart> tree_starts(std::span<const PlannedCondition> planned,
                                                 TreeRequest& request, const TreeDocument& document,
                                                 RunContext& context);

}  // namespace otherwords
