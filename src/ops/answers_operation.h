#pragma once

#include "ops/operation.h"

namespace otherwords {

[[nodiscard]] Operation answers_operation();

}  // namespace otherwords
