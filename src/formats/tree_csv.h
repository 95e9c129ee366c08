#pragma once

#include <span>
#include <string>

#include "core/document.h"

namespace otherwords {

// One row for each node but the roots.
[[nodiscard]] std::string tree_csv(std::span<const TreeCondition> conditions);

}  // namespace otherwords
