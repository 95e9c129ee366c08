#pragma once

#include <span>

#include "request/field.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] std::span<const Field> table_outline_fields();

// The `TableOutline` of schemas.json: enough of the request's table to choose its columns without a model.
[[nodiscard]] Json outline_table(const Request& request);

}  // namespace otherwords
