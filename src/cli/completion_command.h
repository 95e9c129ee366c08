#pragma once

#include <span>
#include <string>

#include "cli/arguments.h"

namespace otherwords {

[[nodiscard]] Command completion_command();

// For bash, zsh or fish.
[[nodiscard]] std::string completion_script(std::span<const Command> commands, const std::string& shell);

}  // namespace otherwords
