#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "samples/document.h"
#include "tables/columns.h"
#include "tables/records.h"

namespace otherwords {

// One condition, without a label, for each combination of values in the `by` columns. Stops once it has more
// than `most_outputs`.
[[nodiscard]] std::vector<SampleCondition> group_records(const RecordSource& source, const ColumnRoles& roles,
                                                         std::size_t most_outputs,
                                                         std::vector<std::string>& notes);

}  // namespace otherwords
