#pragma once

#include <functional>
#include <span>

#include "samples/operation.h"

namespace otherwords {

// Adds one row to a study's.
using DescribeRow = std::function<void(const Member& source, StudyRows& rows)>;

// For imported outputs, each of which has a row. Their prompts or the log's ids are the items, unless a few
// prompts are all that there is to compare. The conditions must outlive the result.
[[nodiscard]] DescribeRow describe_imports(std::span<const SampleCondition> conditions,
                                           std::vector<std::string>& notes);

}  // namespace otherwords
