#pragma once

#include <vector>

#include "request/document.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

// A condition for each row of the request's table, with its text, context, cells and region, and no model
// yet.
[[nodiscard]] std::vector<ScoreCondition> read_table_rows(const Request& request, RunContext& context);

}  // namespace otherwords
