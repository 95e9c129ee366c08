#pragma once

#include <span>

#include "request/document.h"

namespace otherwords {

// Marks the nodes that say again, for at least three tokens and one whole round, the round just before them.
void mark_loops(Tree& tree);

// Finds where each winning beam's text first differs from the first condition's, and the first's from the
// earliest of the others'.
void mark_first_differences(std::span<TreeCondition> conditions);

}  // namespace otherwords
