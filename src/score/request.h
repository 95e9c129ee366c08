#pragma once

#include <vector>

#include "request/field.h"

namespace otherwords {

[[nodiscard]] std::vector<Field> score_fields();

}  // namespace otherwords
