#pragma once

#include <cstddef>

#include "explore/beam_search.h"
#include "request/conditions.h"

namespace otherwords {

[[nodiscard]] Field edit_field();

// Refuses an edit that could not apply to any tree, before the search.
void check_edits(const Request& request, std::size_t condition_count);

// At most how many predictions the edits of one condition's tree need, from the `first` on.
[[nodiscard]] std::int64_t edit_requests(const Request& request, std::size_t index, int first,
                                         const BeamOptions& search);

// The tree after those of the request's edits, from the `first` on, that are for the condition with this
// index.
[[nodiscard]] Tree apply_edits(Tree tree, const PlannedCondition& planned, std::size_t index, int first,
                               const Request& request, RunContext& context);

}  // namespace otherwords
