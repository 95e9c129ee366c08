#pragma once

#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Operation sample_operation();

}  // namespace otherwords
