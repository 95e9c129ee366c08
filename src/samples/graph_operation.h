#pragma once

#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Operation graph_operation();

}  // namespace otherwords
