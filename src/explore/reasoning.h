#pragma once

#include <span>

#include "core/samples.h"
#include "core/token.h"

namespace otherwords {

// Moves reasoning that a model wrote between markers, such as <think> and </think>, out of a reply's text.
// The prompt may have opened it. Its tokens stay, and end where the text begins.
void set_reasoning_apart(Output& output, std::span<const Token> prompt);

}  // namespace otherwords
