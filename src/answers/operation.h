#pragma once

#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Operation answers_operation();

}  // namespace otherwords
