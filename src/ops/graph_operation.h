#pragma once

#include "ops/operation.h"

namespace otherwords {

[[nodiscard]] Operation graph_operation();

}  // namespace otherwords
