#pragma once

#include <string>
#include <vector>

#include "study/design.h"

// What is said of a study as a whole.
namespace otherwords {

// Sets `finding` and `main_effect`. A clear effect that is matched goes before one that is not.
void state_finding(const std::vector<bool>& is_matched, Study& study);

[[nodiscard]] std::string describe_method(const Study& study, std::string_view observed);

// Missing cells, missing values and too few items. `unmeasured` has the item of each observation with no
// value.
[[nodiscard]] std::vector<std::string> describe_gaps(const Study& study, const Design& design,
                                                     std::string_view observed,
                                                     std::span<const int> unmeasured);

// What the figures do not say, though nothing is missing.
[[nodiscard]] std::vector<std::string> describe_limits(const Study& study, const Design& design);

}  // namespace otherwords
