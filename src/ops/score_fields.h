#pragma once

#include <vector>

#include "ops/field.h"

namespace otherwords {

[[nodiscard]] std::vector<Field> score_fields();

}  // namespace otherwords
