#pragma once

#include <cstddef>

#include "explore/beam_search.h"
#include "request/conditions.h"
#include "tree/operation.h"

namespace otherwords {

// Refuses an edit that could not apply to any tree, before the search.
void check_edits(const TreeRequest& request, std::size_t condition_count);

// At most how many predictions the edits of one condition's tree need, from the `first` on.
[[nodiscard]] std::int64_t edit_requests(const TreeRequest& request, std::size_t index, int first,
                                         const BeamOptions& search);

// The tree after those of the request's edits, from the `first` on, that are for the condition with this
// index.
[[nodiscard]] Tree apply_edits(Tree tree, const PlannedCondition& planned, std::size_t index, int first,
                               const TreeRequest& request, RunContext& context);

}  // namespace otherwords
