#pragma once

#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Operation tree_operation();

}  // namespace otherwords
