#pragma once

#include "ops/operation.h"

namespace otherwords {

[[nodiscard]] Operation sample_operation();

}  // namespace otherwords
