#pragma once

#include <string>

#include "record/json.h"
#include "ops/operations.h"

namespace otherwords {

// The command that makes this request, for bash or zsh. It is one line with no control character, so pasting
// it runs nothing, and it has only the options that are not at their defaults.
[[nodiscard]] std::string shell_command(const Operation& operation, const Json& request);

}  // namespace otherwords
