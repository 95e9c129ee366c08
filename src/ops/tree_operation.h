#pragma once

#include "ops/operation.h"

namespace otherwords {

[[nodiscard]] Operation tree_operation();

}  // namespace otherwords
