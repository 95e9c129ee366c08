#pragma once

#include <map>
#include <optional>
#include <utility>

#include "explore/beam_search.h"
#include "request/conditions.h"

namespace otherwords {

[[nodiscard]] BeamOptions beam_options(const Request& request, const PlannedCondition& planned);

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

}  // namespace otherwords
