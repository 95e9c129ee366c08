#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "ops/operations.h"

namespace otherwords {

[[nodiscard]] Command serve_command();
// The operation's own fields, and those that only a command line has.
[[nodiscard]] Command operation_command(const Operation& operation);
[[nodiscard]] Command show_command();
[[nodiscard]] Command continue_command();
[[nodiscard]] Command replay_command();
[[nodiscard]] Command history_command();
[[nodiscard]] Command models_command();
[[nodiscard]] Command servers_command();
[[nodiscard]] Command lists_command();

// These describe all the commands, once the list is whole.
[[nodiscard]] Command completion_command(const std::vector<Command>& all);
[[nodiscard]] Command reference_command(const std::vector<Command>& all);

}  // namespace otherwords
