#pragma once

#include <vector>

#include "request/field.h"
#include "models/model_pool.h"
#include "request/request.h"

// Settings of the process, which change no result and so are no part of a request.
namespace otherwords {

[[nodiscard]] Field offline_field();
[[nodiscard]] std::vector<Field> engine_fields();

// Sets the thread count, and returns the rest.
[[nodiscard]] PoolOptions apply_engine_settings(const Request& settings);

}  // namespace otherwords
